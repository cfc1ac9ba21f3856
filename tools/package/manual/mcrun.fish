# Completion of mcrun for fish.

function __mcrun_rows --description 'COMMAND:WORD:VALUE:MEANING'
    printf '%s\n' \
        # ROWS

end

function __mcrun_complete
    set -l rows (__mcrun_rows)
    set -l command run
    set -l is_first yes
    set -l takes -
    set -l current (commandline --current-token --cut-at-cursor)
    set -l before (commandline --current-process --cut-at-cursor --tokenize)
    set -l lead (string match --regex -- '^--[^=]*=' $current)
    if set -q lead[1]
        set -a before (string trim --right --chars = -- $lead)
        set current (string replace -- $lead '' $current)
    end

    for word in $before[2..]
        set -l row (string match --entire --regex -- "^$command:"(string escape --style=regex -- $word): $rows)
        if test "$takes" != -
            set takes -
        else if string match --quiet -- '-*' $word
            set -q row[1]; and set takes (string split --fields 3 : -- $row)
        else if set -q is_first[1]; and set -q row[1]; and test $command = run
            set command $word
        else
            set is_first
        end
    end

    if test "$takes" = -
        set -l offered
        if string match --quiet -- '-*' $current
            set offered (string match -- "$command:-*" $rows)
        else
            set -q is_first[1]; and set offered (string match --entire --regex -- "^$command:[^-]" $rows)
            test $command != run; and set -q offered[1]; or set takes '<path>'
        end
        set -q offered[1]; and string replace --regex -- '^[^:]*:([^:]*):[^:]*:' '$1\t' $offered
    end
    for word in (string split ' ' -- $takes)
        switch $word
            case '<path>'
                printf '%s\n' "$lead"(__fish_complete_path "$current")
            case '<instance>'
                set -l files instances/*.json
                printf '%s\n' "$lead"(string replace --regex '.*/(.*)\.json' '$1' sandbox sandbox-network $files)
            case - '<text>'
            case '*'
                echo "$lead$word"
        end
    end
end

complete --command mcrun --no-files --arguments '(__mcrun_complete)'
