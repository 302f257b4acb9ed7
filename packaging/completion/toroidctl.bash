# Completion for toroidctl(1). Commands and their options are read from its --help.
# shellcheck shell=bash

# _toroidctl_help PROGRAM [COMMAND]: prints the help. TOROID_DB is unset so that no cluster is opened or contacted.
_toroidctl_help() { env -u TOROID_DB "$@" --help 2>/dev/null </dev/null; }

# _toroidctl_value HELP OPTION: prints what the option must be followed by, such as DIR.
_toroidctl_value() {
    awk -v option="$2" '/^ +-/ {
        split($1 ~ /,$/ ? $2 : $1, long, "=")
        if ($1 == option "," || long[1] == option) print long[2]
    }' <<<"$1"
}

_toroidctl() {
    local cur prev words cword split program=${1/#\~\//$HOME/} help command='' position value choices=''
    _init_completion -s || return

    help=$(_toroidctl_help "$program")
    for ((position = 1; position < cword; position++)); do
        if [[ ${words[position]} != -* ]]; then
            command=${words[position]}
            help=$(_toroidctl_help "$program" "$command")
            break
        fi
        [[ $(_toroidctl_value "$help" "${words[position]}") ]] && ((position++))
    done

    value=$(_toroidctl_value "$help" "$prev")
    if [[ $value ]] || $split; then
        case $command:$prev:$value in
        :--db:*) _filedir toroid ;;
        :--conf:*) _filedir conf ;;
        :--slurm:*) _known_hosts_real -a -- "$cur" ;;
        *:--user:*) choices=$(compgen -u) ;;
        *:DIR | *:FOLDER) _filedir -d ;;
        *:FILE | *:PATH | *:PATTERN) _filedir ;;
        *:--policy:*) choices=$(sed -n 's/^ *--policy=[^ ]* *\([^;(]*\).*/\1/p' <<<"$help" | sed 's/,\| or / /g') ;;
        *:*:[a-z]*\|*) choices=${value//|/ } ;;
        esac
    elif [[ $cur == -* ]]; then
        choices=$(sed -En 's/^  (-.,|   ) (--[^=[ ]+=?).*/\2/p' <<<"$help")
    else
        case $command:$prev in
        :*) choices=$(sed -n '/^Commands:/,$ s/^  \([a-z_]*\) .*/\1/p' <<<"$help") ;;
        scontrol:show) choices=$(grep -Eo '\<show [a-z|]+' <<<"$help" | sed 's/^show //; s/|/ /g') ;;
        scontrol:scontrol | pe:pe) choices=$(sed -En 's/^(  )?([a-z|]+)( .*)?$/\2/p' <<<"$help" | tr '|' ' ') ;;
        export:export) choices=$(grep -Eo -m 1 '[a-z]+\|[a-z|]+' <<<"$help" | tr '|' ' ') ;;
        compare:* | extract:* | fork:*) _filedir toroid ;;
        import:* | pe:* | run:* | salloc:* | sbatch:* | simulate:* | srun:* | sweep:* | topology:*) _filedir ;;
        esac
    fi
    [[ $choices ]] || return 0
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -F _toroidctl toroidctl
