#!/usr/bin/env bash
# The last step of action.yml: writes the job summary and the annotations, and gates.
# usage: FAIL_ON=<list> BASE=<revision, or nothing> action.sh <program>
set -euo pipefail
specdiff=$1
gate=${FAIL_ON:-error,stale-delta}
base=${BASE:-}
if [[ $gate == -* ]]; then
	gate=error,$gate
fi

# actions/checkout fetches one commit by default, and stale deltas are found in the history.
# If a fetch fails, git-specdiff says below what it could not check.
if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
	git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)" || true
fi
if [[ -z $base && -n ${GITHUB_BASE_REF:-} ]]; then
	base=origin/$GITHUB_BASE_REF
	git rev-parse --quiet --verify "$base" >/dev/null ||
		git fetch --quiet --no-tags origin "+refs/heads/$GITHUB_BASE_REF:refs/remotes/$base" || true
fi

# Every command runs, and the worst status counts.
worst=0
run() {
	local status=0
	"$specdiff" "$@" || status=$?
	worst=$((status > worst ? status : worst))
}

# check sees the specs as they stand. Only the diff sees what the branch removed or archived.
run check ${base:+"--base=$base"} --format=markdown --fail-on=none >>"$GITHUB_STEP_SUMMARY"
run check ${base:+"--base=$base"} --format=github "--fail-on=$gate"
if [[ -n $base ]]; then
	run diff --format=markdown "$base...HEAD" -- . >>"$GITHUB_STEP_SUMMARY"
	run diff --format=github "--fail-on=$gate" "$base...HEAD" -- .
fi
exit "$worst"
