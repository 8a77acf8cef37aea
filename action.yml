name: git-specdiff
description: Review what a pull request does to OpenSpec specs, and fail for the faults that it brings.
inputs:
  fail-on:
    description: The rules and severities that fail the step.
    default: error,stale-delta
  all:
    description: Whether the faults that the base already has count too.
    default: "false"
  comment:
    description: Whether to keep the review in a comment on the pull request.
    default: "true"
  base:
    description: The branch, tag or commit to compare with. By default the event gives it.
    default: ""
  working-directory:
    description: The folder to check. Every openspec folder below it counts.
    default: "."
runs:
  using: composite
  steps:
    - name: Name the program by its source
      id: source
      shell: bash
      run: | # hashFiles() reads only the workspace, and the action is not in it
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 git hash-object --no-filters | git hash-object --stdin)
        echo "key=git-specdiff-$RUNNER_OS-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/git-specdiff
        key: ${{ steps.source.outputs.key }}
    - uses: actions/setup-go@v6
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build the program
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && sh packaging/go build -o "$RUNNER_TEMP/git-specdiff/" ./cmd/git-specdiff
    - uses: actions/cache/save@v4 # now, since actions/cache saves nothing after a step that fails
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/git-specdiff
        key: ${{ steps.source.outputs.key }}
    - name: Check the specs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        FAIL_ON: ${{ inputs.fail-on }}
        ALL: ${{ inputs.all }}
        COMMENT: ${{ inputs.comment }}
        BASE: ${{ inputs.base }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        GH_TOKEN: ${{ github.token }}
        GH_ENTERPRISE_TOKEN: ${{ github.token }}
      run: bash "$GITHUB_ACTION_PATH/action.sh" "$RUNNER_TEMP/git-specdiff/git-specdiff"
