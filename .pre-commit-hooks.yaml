- id: specdiff
  name: specdiff
  description: Summarise what a commit does to OpenSpec requirements.
  entry: git-specdiff hook
  language: golang
  # Without stages it would run at every installed one, and a gate could fail "git checkout".
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0" # for those names
  always_run: true # a commit that only deletes has no file names
  pass_filenames: false
  verbose: true # a hook that passes is otherwise silent

- id: specdiff-message
  name: specdiff message
  description: Put that summary into the commit editor as comments.
  entry: git-specdiff hook prepare-commit-msg
  language: golang
  stages: [prepare-commit-msg]
