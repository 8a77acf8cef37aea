name: git-specdiff
description: Show which OpenSpec requirements a pull request changes, and check every spec and open change.
inputs:
  fail-on:
    description: The rules and severities that fail the step.
    default: error,stale-delta
  base:
    description: The revision that will be merged into. By default a pull request's base branch; other events have none.
    default: ""
  working-directory:
    description: The folder to check. Every openspec folder below it counts.
    default: "."
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build git-specdiff
      shell: bash
      env:
        CGO_ENABLED: "0"
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -tags urfave_cli_no_docs -o "$RUNNER_TEMP/git-specdiff/" ./cmd/git-specdiff
    - name: Check the specs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        BASE: ${{ inputs.base }}
      run: bash "$GITHUB_ACTION_PATH/action.sh" "$RUNNER_TEMP/git-specdiff/git-specdiff"
