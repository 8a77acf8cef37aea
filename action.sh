#!/usr/bin/env bash
# The last step of action.yml: writes the job summary and the annotations, and gates.
# usage: FAIL_ON=<list> BASE=<revision, or nothing> action.sh <program>
set -euo pipefail
specdiff=$1
gate=${FAIL_ON:-error,stale-delta}
base=${BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
if [[ $gate == -* ]]; then
	gate=error,$gate
fi

# actions/checkout fetches one commit by default, and stale deltas are found in the history.
# If a fetch fails, git-specdiff says below what it could not check.
if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
	git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)" || true
fi
if [[ -n $base ]] && ! git rev-parse --quiet --verify --end-of-options "$base" >/dev/null; then
	name=${base#origin/}
	for ref in "refs/heads/$name" "$name"; do # a branch comes before a tag of its name
		if git fetch --quiet --no-tags origin "+$ref:refs/remotes/origin/$name"; then
			base=origin/$name
			break
		fi
	done
fi

# Every command runs, and the worst status counts.
worst=0
run() {
	local status=0
	"$specdiff" "$@" || status=$?
	worst=$((status > worst ? status : worst))
}

# check sees the specs as they stand. Only the diff sees what the branch removed or archived.
annotations=$(mktemp)
trap 'rm -f "$annotations"' EXIT
run check ${base:+"--base=$base"} --format=markdown --fail-on=none >>"$GITHUB_STEP_SUMMARY"
run check ${base:+"--base=$base"} --format=github "--fail-on=$gate" >"$annotations"
if [[ -n $base ]]; then
	run diff --format=markdown "$base...HEAD" -- . >>"$GITHUB_STEP_SUMMARY"
	run diff --format=github "--fail-on=$gate" "$base...HEAD" -- . >>"$annotations"
fi
awk '!seen[$0]++' "$annotations" # both may find one fault
exit "$worst"
