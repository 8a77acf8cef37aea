#compdef git-specdiff
#description show which OpenSpec requirements and scenarios changed

local -a candidates
candidates=(${(f)"$(git-specdiff completion --words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (( $#candidates )); then
	compadd -S '' -- ${(M)candidates:#*=}
	compadd -- ${candidates:#*=}
else
	_files
fi
