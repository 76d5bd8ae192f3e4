#compdef config-gen gatord apd

local helper=${functions_source[_apdkit]:A:h}/../../apdkit/completion/complete line files folders
local -a before=("${(@Q)words[1,CURRENT-1]}") values options
[[ $PREFIX != --*=* ]] || { before+=(${PREFIX%%=*}); compset -P 1 '*=' }

for line in "${(@f)$(sh $helper "${before[@]}")}"; do
  case $line in
    :files) files=yes ;;
    :folders) folders=yes ;;
    -*) options+=("${line/$'\t'/:}") ;;
    ?*) values+=("${${line//:/\\:}/$'\t'/:}") ;;
  esac
done

if [[ $PREFIX == -* || ( -z $files$folders && $#values == 0 ) ]]; then
  _describe option options
elif [[ -n $folders ]]; then
  _files -/
elif [[ -n $files ]]; then
  _files
else
  compset -P '*,'
  _describe value values
fi
