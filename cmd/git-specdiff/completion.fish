# Completion for git-specdiff and "git specdiff". It belongs in conf.d, as it serves both commands.

function __git_specdiff_candidates
    set -l typed (commandline --current-process --tokenize --cut-at-cursor)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l last (contains --index -- specdiff $typed; or echo 1)
    set --erase typed[1..$last]
    git-specdiff completion --words -- $typed "$word" 2>/dev/null | string match --regex '.+'
end

complete --command git-specdiff --no-files --arguments '(__git_specdiff_candidates)' \
    --condition '__git_specdiff_candidates >/dev/null'
complete --command git --no-files --arguments '(__git_specdiff_candidates)' \
    --condition '__fish_seen_subcommand_from specdiff; and __git_specdiff_candidates >/dev/null'
