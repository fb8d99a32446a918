#compdef turnwise
# Completion for zsh. The program knows its own commands, flags and games.
local -a found=(${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
local result=1
compadd -- ${found:#:files} && result=0
[[ $found[-1] == :files ]] && _files && result=0
return result
