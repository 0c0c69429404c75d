#compdef framegate
local -a commands specs
@COMMANDS@
if ((CURRENT == 2)); then
    _describe command commands
else
    shift words
    ((CURRENT--))
    _arguments $specs '*:file:_files'
fi
