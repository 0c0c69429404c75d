name: framegate
description: Fails a change that makes a map or another WebGL page slower, different or broken.
inputs:
  build:
    description: The shell command that builds a revision, such as "npm ci && npm run build".
  base:
    description: The commit, branch or tag to compare with. By default the pull request's base, or the commit before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  command:
    description: ab, or run to gate the checkout as it is.
    default: ab
  arguments:
    description: Further options, separated by spaces.
  working-directory:
    description: The folder with framegate.json.
    default: .
  artifact-name:
    description: The name of the uploaded artifact.
    default: framegate
runs:
  using: composite
  steps:
    - id: toolchain
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/driver/package/compiler.sh" ${CC:-cc} 2>/dev/null || command -v "${MAMBA_EXE:-micromamba}" ||
          echo "needs-micromamba=true" >> "$GITHUB_OUTPUT"
    - if: steps.toolchain.outputs.needs-micromamba
      uses: mamba-org/setup-micromamba@v3
      with: { init-shell: none }
    - shell: bash
      run: |
        "$GITHUB_ACTION_PATH/driver/package/install.sh" browser
        make -s -C "$GITHUB_ACTION_PATH" gate ARGS=--version
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/driver/package/action.sh"'
      env:
        BUILD: ${{ inputs.build }}
        BASE: ${{ inputs.base }}
        COMMAND: ${{ inputs.command }}
        ARGUMENTS: ${{ inputs.arguments }}
        OUTPUT: ${{ runner.temp }}/${{ inputs.artifact-name }}
        # In a container, the checkout belongs to another user.
        GIT_CONFIG_COUNT: 1
        GIT_CONFIG_KEY_0: safe.directory
        GIT_CONFIG_VALUE_0: "*"
    - if: always()
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ runner.temp }}/${{ inputs.artifact-name }}
