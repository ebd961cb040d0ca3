# bash completion for smtmon and cmp_mp
# shellcheck shell=bash

_smtmon_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "${COMP_WORDS[COMP_CWORD]}"); }

# The long options in the output of a command's --help.
_smtmon_options() { "$@" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*'; }

_smtmon() {
    local word=$2 previous=$3 subcommands="compare demo doctor dotplot replay report restore topology tune watch" i
    for ((i = 1; i < COMP_CWORD; i++)); do
        if [ "${COMP_WORDS[i]}" = -- ]; then
            ((i + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- "$word")
            return
        fi
    done
    case $previous in
    --smt) _smtmon_offer "all 1 2 4 8 1,2 1,2,4" ;;
    --smt-method) _smtmon_offer "affinity hotplug" ;;
    --pin) _smtmon_offer "none spread compact spread,compact" ;;
    --job) _smtmon_offer "compare compare-byte false-sharing padded count-loop" ;;
    --goal) _smtmon_offer "time energy balance max: min:" ;;
    --format) _smtmon_offer "text markdown html json" ;;
    --apply) _smtmon_offer "shell systemd slurm" ;;
    --mode) _smtmon_offer "nuc aa pos1 pos2" ;;
    --written-as) _smtmon_offer "mummer mummer-c" ;;
    *)
        if [[ $word == -* && " $subcommands " == *" ${COMP_WORDS[1]} "* ]]; then
            _smtmon_offer "$(_smtmon_options "$1" "${COMP_WORDS[1]}")"
        elif [[ $word == -* ]]; then
            _smtmon_offer "$(_smtmon_options "$1")"
        elif ((COMP_CWORD == 1)); then
            _smtmon_offer "$subcommands"
        fi
        ;;
    esac
}

_cmp_mp() {
    case $3 in
    --engine) _smtmon_offer "index vector byte" ;;
    --format) _smtmon_offer "csv tsv paf mummer mummer-c mummer-3" ;;
    --type-a | --type-b) _smtmon_offer "auto dna protein" ;;
    --mode) _smtmon_offer "nuc aa pos1 pos2" ;;
    *) [[ $2 != -* ]] || _smtmon_offer "$(_smtmon_options "$1")" ;;
    esac
}

complete -o default -F _smtmon smtmon
complete -o default -F _cmp_mp cmp_mp
