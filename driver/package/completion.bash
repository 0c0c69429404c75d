_framegate() {
    local commands='' command=${COMP_WORDS[1]} current=${COMP_WORDS[COMP_CWORD]} choices
    local -A options words # the words that may follow a command and the word before
@COMMANDS@
    if ((COMP_CWORD == 1)); then
        choices=$commands
    elif [[ $current == -* ]]; then
        choices=${options[$command]-}
    else
        choices=${words[$command${COMP_WORDS[COMP_CWORD - 1]}]-}
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _framegate framegate
