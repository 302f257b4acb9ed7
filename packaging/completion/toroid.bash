# Completion for toroid(1). Options, examples and pages are read from its --help.
# shellcheck shell=bash

# Prints the help in English, with each option's text joined into one line.
_toroid_options() {
    LANGUAGE='' LC_ALL=C.UTF-8 QT_QPA_PLATFORM=offscreen "$1" --help 2>/dev/null |
        awk '/^  -/ { printf "\n" } /^  / { $1 = $1; printf "%s ", $0 } /^Arguments/ { exit }'
}

_toroid() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split program=${1/#\~\//$HOME/} choices
    _init_completion -s || return

    case $prev in
    --example | --page)
        # As in "--page <NAME> Show this page: overview, jobs or nodes."
        choices=$(_toroid_options "$program" | sed -n "s/^$prev [^:]*: \([^.]*\).*/\1/p" | sed 's/,\| or / /g')
        ;;
    --conf)
        _filedir conf
        return
        ;;
    --slurm-bin)
        _filedir -d
        return
        ;;
    --screenshot)
        _filedir png
        return
        ;;
    --user) choices=$(compgen -u) ;;
    --at) return ;;
    *)
        if $split; then
            [[ $prev == --slurm ]] && _known_hosts_real -a -- "$cur"
            return
        elif [[ $cur != -* ]]; then
            _filedir toroid
            return
        fi
        choices=$(_toroid_options "$program" | sed -En 's/^(-., )?(--[a-z-]+).*/\2/p')
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _toroid toroid
