# Completion for fish. The program knows its own commands, flags and games.
function __turnwise_complete
    set -l words (commandline -opc)
    set -l begun (commandline -ct)
    for word in ($words[1] --complete $words[2..-1] "$begun" 2>/dev/null)
        if test $word = :files
            __fish_complete_path "$begun"
        else
            echo $word
        end
    end
end
complete -c turnwise -f -a '(__turnwise_complete)'
