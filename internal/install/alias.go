package install

import "regexp"

// aliasStart begins the alias that stands in for a program on PATH. Git runs an alias at
// the top of the worktree, so it goes back to the user's folder. In a linked worktree or
// a submodule git has also set GIT_DIR, which would make that folder count as the top.
const aliasStart = `![ -f .git ] && [ "$GIT_DIR" = "$(git rev-parse --resolve-git-dir .git)" ] && unset GIT_DIR; ` +
	`cd "./$GIT_PREFIX" || exit 2; unset GIT_PREFIX; `

func (s *scope) planAlias() (plan, error) {
	const run = `exec "$p"`
	alias := setting{"alias.specdiff", aliasStart + s.program.lookup + run}
	return s.planCommand(alias, "^"+regexp.QuoteMeta(aliasStart)+lookupPattern+regexp.QuoteMeta(run)+"$")
}
