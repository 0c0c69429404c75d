name: framegate
description: Fails a change that makes a map or another WebGL page slower, different or broken.
inputs:
  build:
    description: The shell command that builds a revision, such as "npm ci && npm run build".
  base:
    description: >-
      The commit, branch or tag to compare the checkout with. By default, a pull request's merge commit is compared with its
      first parent, and a push with the commit before it.
  command:
    description: ab, or run to gate the checkout as it is.
    default: ab
  arguments:
    description: Further options, separated by spaces.
  working-directory:
    description: The folder with framegate.json.
    default: .
  artifact-name:
    description: The name of the uploaded artifact. Each name has a comment of its own.
    default: framegate
  comment:
    description: Whether to keep a comment on the pull request. It needs the permission "pull-requests write".
    default: "true"
runs:
  using: composite
  steps:
    - id: release
      shell: bash
      run: '"$GITHUB_ACTION_PATH/driver/package/action/download.sh"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        PROGRAM_FOLDER: ${{ runner.temp }}/.framegate-program
        GH_TOKEN: ${{ github.token }}
    - id: cache
      if: steps.release.outputs.cache-key
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.release.outputs.cache-key }}
        path: ${{ runner.temp }}/.framegate-program
    - if: steps.release.outputs.lacks-micromamba && steps.cache.outputs.cache-hit != 'true'
      uses: mamba-org/setup-micromamba@v3
      with: { init-shell: none }
    - if: steps.release.outputs.cache-key && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: make -s -C "$GITHUB_ACTION_PATH" npm-program NPM="$RUNNER_TEMP/.framegate-program" GLIBC="$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)"
    # Saved at once: actions/cache itself saves nothing from a job that fails, as one with a regression does.
    - if: steps.release.outputs.cache-key && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.release.outputs.cache-key }}
        path: ${{ runner.temp }}/.framegate-program
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/driver/package/action/gate.sh"'
      env:
        FRAMEGATE: ${{ runner.temp }}/.framegate-program/framegate
        BUILD: ${{ inputs.build }}
        BASE: ${{ inputs.base }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        COMMAND: ${{ inputs.command }}
        ARGUMENTS: ${{ inputs.arguments }}
        OUTPUT: ${{ runner.temp }}/${{ inputs.artifact-name }}
        # In a container, the checkout belongs to another user.
        GIT_CONFIG_COUNT: 1
        GIT_CONFIG_KEY_0: safe.directory
        GIT_CONFIG_VALUE_0: "*"
    - id: upload
      if: always()
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ runner.temp }}/${{ inputs.artifact-name }}
    - if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      run: '"$GITHUB_ACTION_PATH/driver/package/action/comment.sh"'
      env:
        OUTPUT: ${{ runner.temp }}/${{ inputs.artifact-name }}
        FOLDER: ${{ inputs.working-directory }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        HEAD_COMMIT: ${{ github.event.pull_request.head.sha }}
        ARTIFACT_NAME: ${{ inputs.artifact-name }}
        ARTIFACT_ID: ${{ steps.upload.outputs.artifact-id }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
        GH_TOKEN: ${{ github.token }}
