# usage: complete.zsh FOLDER WORDS   types the words and a tab into a real zsh, and prints what the line became
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload -U compinit; compinit -u -D; framegate() { echo \"\$*\" > completed }"
zpty -w shell "framegate $2"$'\t'
zpty -w shell exit
while zpty -r shell line; do :; done
cat completed
