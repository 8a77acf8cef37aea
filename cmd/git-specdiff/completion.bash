# Completion for git-specdiff. Git's own completion calls _git_specdiff for "git specdiff".

_git_specdiff() {
	local line=${COMP_LINE:0:COMP_POINT} typed candidate
	read -ra typed <<<"${line#*specdiff}"
	[[ $line == *' ' ]] && typed+=('')
	# Bash replaces only what follows the last "=".
	local word=${typed[${#typed[@]} - 1]} kept=
	[[ $word == *=* && $COMP_WORDBREAKS == *=* ]] && kept=${word%=*}=
	COMPREPLY=()
	while IFS= read -r candidate; do
		case $candidate in
		'') ;;
		*=) COMPREPLY+=("$candidate") ;;
		*) COMPREPLY+=("$(printf %q "${candidate#"$kept"}" | sed 's/\\,/,/g') ") ;;
		esac
	done < <(git-specdiff completion --words -- "${typed[@]}" 2>/dev/null)
}

complete -o bashdefault -o default -o nospace -F _git_specdiff git-specdiff
