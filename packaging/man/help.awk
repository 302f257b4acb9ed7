# Turns --help into roff. For a whole program that is only its options; with -v command=NAME, all of the text.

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

# "  -N, --nodes=COUNT   text" from toroidctl, and "  --page <NAME>   text" from Qt.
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

# The forms of a command such as scontrol: each has a line, which goes on where the indent is deeper.
/^   / && last == "form" { print escaped(trimmed($0)); next }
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
