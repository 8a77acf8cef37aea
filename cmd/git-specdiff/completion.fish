# Completion for git-specdiff. Fish's completion for git uses it for "git specdiff" too.

function __git_specdiff_candidates
    set -l typed (commandline --current-process --tokenize --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor)
    git-specdiff completion --words -- $typed[2..] "$word" 2>/dev/null | string match --regex '.+'
end

complete --command git-specdiff --condition '__git_specdiff_candidates >/dev/null' --no-files --arguments '(__git_specdiff_candidates)'
