# Turns --help into roff. It converts only the options of a whole program, but all the text with -v command=NAME.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return text ~ /^\./ ? "\\&" text : text
}

function trimmed(text) {
    gsub(/^ +| +$/, "", text)
    return text
}

# An option looks like "  -N, --nodes=COUNT   text" from toroidctl, and like "  --page <NAME>   text" from Qt.
match($0, /^ +(-[^-], +)?--[^ ]+( <[^>]+>)?/) && (/^  -/ || /^      --/) {
    names = escaped(trimmed(substr($0, 1, RLENGTH)))
    text = trimmed(substr($0, RLENGTH + 1))
    # Qt's help can't show that a value may be left out.
    sub(/slurm <SSH_HOST>/, "slurm[=SSH_HOST]", names)
    gsub(/[<>]/, "", names)
    sub(/[[= ][[=]?[A-Z]/, "\\fI&", names)
    print ".TP\n\\fB" names "\\fR"
    if (text != "")
        print escaped(text)
    last = "option"
    next
}

/^$/ { last = ""; next }

last == "option" && /^   / { print escaped(trimmed($0)); next }

command == "" { last = ""; next }

sub(/^Usage: /, "") { print ".PP\n.B " escaped($0); last = ""; next }

# A command such as scontrol has one line for each of its forms. A line with a deeper indent continues the form above.
/^   / && last == "form" {
    text = escaped(trimmed($0))
    gsub(/[|,]/, "&\\:", text)
    print text
    next
}
/^  / || (last == "form" && /^[a-z]/) {
    text = trimmed($0)
    gsub(/  +/, " \\(en ", text)
    text = escaped(text)
    gsub(/\\e\(en/, "\\(en", text)
    gsub(/\|/, "|\\:", text)
    print ".IP \\(bu 2\n" text
    last = "form"
    next
}

{
    if (last != "prose")
        print ".PP"
    print escaped($0)
    last = "prose"
}
