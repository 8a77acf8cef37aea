# "stages" uses only names that pre-commit 2, 3 and 4 spell alike.
- id: specdiff
  name: specdiff
  description: Summarise what a commit does to OpenSpec requirements.
  entry: git-specdiff hook
  language: golang
  always_run: true # a commit that only deletes has no file names
  pass_filenames: false
  verbose: true # a hook that passes is otherwise silent

- id: specdiff-message
  name: specdiff message
  description: Put that summary into the commit editor as comments.
  entry: git-specdiff hook prepare-commit-msg
  language: golang
  stages: [prepare-commit-msg]
