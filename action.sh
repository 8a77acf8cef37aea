#!/usr/bin/env bash
# The last step of action.yml, which sets the variables: finds the base, runs the check, and publishes the review.
# usage: action.sh <program>
set -euo pipefail

fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }
has_commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}" >/dev/null; }
is_unset() { [[ $1 =~ ^0*$ ]]; } # GitHub writes "no commit" as an id of zeros

# fetch_commit <id> succeeds if the checkout has that commit afterwards.
fetch_commit() { has_commit "$1" || fetch origin "$1"; }

# fetch_revision <branch, tag or commit> prints its name in the checkout.
# If it cannot be had, the name stays as it is and the check says so.
fetch_revision() {
	local name=${1#origin/}
	if [[ $1 =~ ^[0-9a-f]{40,64}$ ]]; then
		fetch_commit "$1" || true
	elif [[ $1 == origin/* ]] || ! has_commit "$1"; then # a runner may keep an old origin/* from its last job
		for ref in "refs/heads/$name" "$name"; do           # a branch comes before a tag of its name
			if fetch origin "+$ref:refs/remotes/origin/$name" 2>/dev/null; then
				echo "origin/$name"
				return
			fi
		done
	fi
	echo "$1"
}

# push_base prints the old tip of the branch. A new or rewritten branch is compared with the default branch,
# and a rewritten default branch with the last commit that it kept. Failing that, there is no base.
push_base() {
	local kept=
	if ! is_unset "$BEFORE_PUSH" && fetch_commit "$BEFORE_PUSH" 2>/dev/null; then
		kept=$(git merge-base "$BEFORE_PUSH" HEAD) || true
	fi
	if [[ $kept == "$BEFORE_PUSH" || $GITHUB_REF == "refs/heads/$DEFAULT_BRANCH" ]]; then
		echo "$kept"
	else
		fetch_revision "origin/$DEFAULT_BRANCH"
	fi
}

find_base() {
	if ! is_unset "${BASE-}"; then
		fetch_revision "$BASE"
	elif [[ -n ${GITHUB_BASE_REF-} ]]; then # the event's base.sha can be older than the merge that is checked out
		fetch_revision "origin/$GITHUB_BASE_REF"
	elif [[ ${GITHUB_EVENT_NAME-} == merge_group ]]; then
		fetch_revision "$QUEUE_BASE"
	elif [[ ${GITHUB_EVENT_NAME-} == push ]]; then
		push_base
	fi
}

# update_comment <review file> makes this folder's comment hold the review. With no review, there is no comment.
update_comment() {
	local issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues marker ids id
	marker="<!-- git-specdiff $(git rev-parse --show-prefix | git hash-object --stdin) -->"
	ids=$(gh api --paginate "$issues/$PULL_REQUEST/comments?per_page=100" \
		--jq ".[] | select(.user.login == \"github-actions[bot]\" and (.body | startswith(\"$marker\"))) | .id") || return
	local method=POST url=$issues/$PULL_REQUEST/comments
	for id in $ids; do # two runs at once can each have made one
		if [[ -s $1 && $method == POST ]]; then
			method=PATCH url=$issues/comments/$id
		else
			gh api --silent --method DELETE "$issues/comments/$id" || return
		fi
	done
	if [[ -s $1 ]]; then
		printf '%s\n\n' "$marker" | cat - "$1" | gh api --silent --method "$method" "$url" --field body=@-
	fi
}

# actions/checkout fetches one commit by default, and stale deltas are found in the history.
# If the fetch fails, the check says what it could not do.
if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
	fetch --unshallow origin "$(git rev-parse HEAD)" || true
fi
if [[ ${GITHUB_EVENT_NAME-} == pull_request_target ]] && ! git merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD 2>/dev/null; then
	echo "::error::The checkout does not contain the pull request. Run this action on the event pull_request."
	exit 2
fi

review=$(mktemp)
trap 'rm -f "$review"' EXIT
options=(--format=github "--review=$review" "--fail-on=${FAIL_ON:-error,stale-delta}")
base=$(find_base)
if [[ -z $base ]]; then
	echo "There is no base to compare with, so every fault counts."
else
	options+=("--base=$base" "--all=${ALL:-false}")
fi
status=0
"$1" check "${options[@]}" || status=$?

cat "$review" >>"$GITHUB_STEP_SUMMARY"
if [[ -n ${PULL_REQUEST-} && ${COMMENT:-true} != false ]] && ! update_comment "$review"; then
	echo "The comment was not updated. That needs gh and the permission pull-requests: write, which a fork lacks. The job summary has the review."
fi
exit "$status"
