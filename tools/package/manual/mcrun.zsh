#compdef mcrun

# COMMAND:WORD:VALUE:MEANING
local -a rows=(
    # ROWS
)
local command=run is_first=yes takes=- row word
local -a choices

for word in "${(@)words[2,CURRENT-1]}"; do
    if [[ $takes != - ]]; then
        takes=-
        continue
    fi
    row=${(M)rows:#$command:$word:*}
    if [[ $word == -* ]]; then
        takes=${${${row#*:*:}%%:*}:--}
    elif [[ -n $is_first && -n $row && $command == run ]]; then
        command=$word
    else
        is_first=
    fi
done
if [[ $takes == - ]] && compset -P 1 '--*='; then
    row=${(M)rows:#$command:${IPREFIX%=}:*}
    takes=${${row#*:*:}%%:*}
fi

if [[ $takes == - ]]; then
    for row in ${(M)rows:#$command:*}; do
        word=${${row#*:}%%:*}
        if [[ $word == -* && $PREFIX == -* || $word != -* && -n $is_first ]]; then
            choices+=("$word:${row#*:*:*:}")
        fi
    done
    [[ $PREFIX == -* || ($command != run && $#choices -gt 0) ]] || takes='<path>'
fi
for word in ${=takes}; do
    case $word in
    '<path>') _files ;;
    '<instance>') choices+=(sandbox sandbox-network instances/*.json(N:t:r)) ;;
    [a-z]*) choices+=($word) ;;
    esac
done
_describe mcrun choices
(( compstate[nmatches] ))
