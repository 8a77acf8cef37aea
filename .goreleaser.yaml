version: 2
project_name: git-specdiff

before:
  hooks:
    - mkdir -p build/share/man/man1 build/share/bash-completion/completions build/share/zsh/site-functions build/share/fish/vendor_conf.d
    - packaging/go build -o build/git-specdiff ./cmd/git-specdiff
    - sh -c 'build/git-specdiff man >build/share/man/man1/git-specdiff.1'
    - sh -c 'build/git-specdiff completion bash >build/share/bash-completion/completions/git-specdiff'
    - sh -c 'build/git-specdiff completion zsh >build/share/zsh/site-functions/_git-specdiff'
    - sh -c 'build/git-specdiff completion fish >build/share/fish/vendor_conf.d/git-specdiff.fish'

builds:
  - main: ./cmd/git-specdiff
    tool: packaging/go
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - gitattributes.example
      - src: build/share
        dst: share

changelog:
  disable: true
