version: "2"

linters:
  default: standard
  enable:
    - containedctx
    - copyloopvar
    - errorlint
    - forcetypeassert
    - gocritic
    - intrange
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocritic:
      disabled-checks: [ifElseChain] # such chains here declare variables, which a switch cannot
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
