// Each script asks `coxswain __complete`, whose last line is `:0` if the shell should offer files.

const BASH = `_coxswain() {
  local line words typed=\${COMP_LINE:0:COMP_POINT}
  read -ra words <<<"$typed"
  [[ $typed == *[[:space:]] ]] && words+=('')
  COMPREPLY=()
  while IFS= read -r line; do
    case $line in
      :0) compopt -o default 2>/dev/null ;;
      :*) ;;
      # Bash replaces only what follows an equals sign.
      *) COMPREPLY+=("\${line#--*=}") ;;
    esac
  done < <(coxswain __complete -- "\${words[@]:1}" 2>/dev/null)
}
complete -F _coxswain coxswain
`;

const ZSH = `#compdef coxswain
_coxswain() {
  local -a lines
  lines=("\${(@f)$(coxswain __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)}")
  if [[ \${lines[-1]} == :0 ]]; then _files; else compadd -- "\${(@)lines[1,-2]}"; fi
}
if [[ \${funcstack[1]} == _coxswain ]]; then _coxswain; else compdef _coxswain coxswain; fi
`;

const FISH = `function __coxswain_complete
  set -l words (commandline -opc)
  set -e words[1]
  set -l current (commandline -ct)
  for line in (coxswain __complete -- $words "$current" 2>/dev/null)
    switch $line
      case :0
        __fish_complete_path "$current"
      case ':*'
      case '*'
        printf '%s\\n' $line
    end
  end
end
complete -c coxswain -f -a '(__coxswain_complete)'
`;

export const SCRIPTS = { bash: BASH, zsh: ZSH, fish: FISH };
