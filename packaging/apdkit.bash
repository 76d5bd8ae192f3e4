# bash completion for config-gen, gatord and apd.
_apdkit_helper=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../../apdkit/completion/complete

_apdkit() {
  local word=${COMP_WORDS[COMP_CWORD]} words=() one candidate
  # bash splits --option=value into three words.
  for one in "${COMP_WORDS[@]:0:COMP_CWORD}"; do [[ $one == = ]] || words+=("$one"); done
  [[ $word != = ]] || word=''
  local listed=${word%"${word##*,}"} # the part of a list that is typed already
  COMPREPLY=()
  while IFS=$'\t' read -r candidate _; do
    case $candidate in
      :files) [[ $word == -* ]] || compopt -o default 2>/dev/null ;;
      :folders) compopt -o dirnames 2>/dev/null ;;
      -*) [[ $word != -* || $candidate != "$word"* ]] || COMPREPLY+=("$candidate") ;;
      *) [[ $listed$candidate != "$word"* ]] || COMPREPLY+=("$listed$candidate") ;;
    esac
  done < <(sh "$_apdkit_helper" "${words[@]}")
}

complete -F _apdkit config-gen gatord apd
