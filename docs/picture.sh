#!/bin/sh
# Draws docs/picture.svg from the real output of git diff and git specdiff on the bundled example.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/bin/git-specdiff" ./cmd/git-specdiff
export PATH="$work/bin:$PATH" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

git init -q "$work/repo"
cd "$work/repo"
mkdir -p openspec/specs
cp -R "$root/testdata/example/before/accounts" openspec/specs
git add .
cp -R "$root/testdata/example/after/accounts" openspec/specs
git diff --color=always >"$work/patch"
{
	printf '\033[2m$\033[m git diff\n'
	head -n 24 "$work/patch"
	printf '\033[2m⋯ %d more lines\033[m\n' $(($(wc -l <"$work/patch") - 24))
} >"$work/left"
{ printf '\033[2m$\033[m git specdiff\n'; git specdiff --color=always; } >"$work/right"

awk -v columns=78 '
function classes(codes,    n, code, i, all) {
	n = split(codes, code, ";")
	for (i = 1; i <= n; i++) if (code[i] != "0") all = all " c" code[i]
	return all
}
FNR == 1 { pane++ }
{
	gsub(/&/, "\\&amp;"); gsub(/</, "\\&lt;")
	n = split($0, piece, "\033\\[")
	line = piece[1]
	for (i = 2; i <= n; i++) {
		end = index(piece[i], "m")
		if (end < length(piece[i]))
			line = line "<tspan class=\"" classes(substr(piece[i], 1, end - 1)) "\">" substr(piece[i], end + 1) "</tspan>"
	}
	body = body sprintf("<text x=\"%d\" y=\"%d\" xml:space=\"preserve\">%s</text>\n", 16 + (pane - 1) * (columns * 8 + 16), 10 + FNR * 17, line)
	if (FNR > rows) rows = FNR
}
END {
	width = columns * 8 + 8; height = rows * 17 + 24
	printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\">\n", 2 * width + 8, height
	print "<style>text{font:13px ui-monospace,Menlo,Consolas,monospace;fill:#dde3ea}.c1{font-weight:700}.c2{fill:#8892a0}"
	print ".c4{text-decoration:underline}.c9{text-decoration:line-through}.c31{fill:#ff7f78}.c32{fill:#62d07c}.c35{fill:#d0a6ff}.c36{fill:#5ccfe0}</style>"
	for (i = 0; i < 2; i++) printf "<rect x=\"%d\" width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#161b22\"/>\n", i * (width + 8), width, height
	printf "%s</svg>\n", body
}' "$work/left" "$work/right" >"$root/docs/picture.svg"
