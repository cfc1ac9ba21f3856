# Completion of mcrun for bash.
# shellcheck shell=bash

_mcrun() {
    # COMMAND:WORD:VALUE:MEANING
    local rows=(
        # ROWS
    )
    local current=$2 command=run is_first=yes takes=- row word file
    local words=()
    COMPREPLY=()

    # "--side=both" comes as three words.
    [[ $current == = ]] && current=

    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $takes != - ]]; then
            [[ $word == = ]] || takes=-
            continue
        fi
        for row in "${rows[@]}" ''; do
            [[ $row == "$command:$word:"* ]] && break
        done
        if [[ $word == -* ]]; then
            row=${row#*:*:}
            takes=${row%%:*}
            takes=${takes:--}
        elif [[ $is_first && $row && $command == run ]]; then
            command=$word
        else
            is_first=
        fi
    done

    if [[ $takes == - ]]; then
        for row in "${rows[@]}"; do
            word=${row#*:}
            word=${word%%:*}
            if [[ $row == "$command:-"* ]]; then
                [[ $current == -* ]] && words+=("$word")
            elif [[ $row == "$command:"* && $is_first ]]; then
                words+=("$word")
            fi
        done
        [[ $current == -* || ($command != run && ${#words[@]} -gt 0) ]] || takes='<path>'
    fi
    for word in $takes; do
        case $word in
        '<path>')
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -f -- "$current")
            ;;
        '<instance>')
            for file in sandbox sandbox-network instances/*.json; do
                file=${file##*/}
                [[ $file == '*.json' ]] || words+=("${file%.json}")
            done
            ;;
        [a-z]*) words+=("$word") ;;
        esac
    done

    for word in "${words[@]}"; do
        [[ $word != "$current"* ]] || COMPREPLY+=("$word")
    done
}

complete -F _mcrun mcrun
