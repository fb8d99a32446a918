# shellcheck shell=bash
# Completion for bash. The program knows its own commands, flags and games.
_turnwise() {
    local words word
    # COMP_WORDS would split --set a.b=c at the "=".
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} != [[:space:]] ]] || words+=("")
    COMPREPLY=()
    while IFS= read -r word; do
        if [[ $word == :files ]]; then
            compopt -o default 2>/dev/null
            ((${#COMPREPLY[@]} == 0)) || compopt -o plusdirs 2>/dev/null
        else
            COMPREPLY+=("$word")
        fi
    done < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
}
complete -F _turnwise turnwise
