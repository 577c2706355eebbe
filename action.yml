name: retryvet
description: Report the misplaced and unsafe retries that a pull request adds to Go code
inputs:
  working-directory:
    description: Folder of the Go module
    default: .
  args:
    description: Flags and packages for retryvet, separated by white space
    default: ./...
  base:
    description: Report only what is new since the merge base with this revision; if empty, report everything
    default: ${{ github.event.pull_request.base.sha }}
  report:
    description: '"review" for comments with suggestions on a pull request, or "annotations"'
    default: review
  token:
    description: Token that may write to pull requests, for reviews
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    # Inputs reach the script as variables, so that none is ever read as shell code.
    - name: Run retryvet
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/integration/action.sh"
      env:
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_REPORT: ${{ inputs.report }}
        INPUT_TOKEN: ${{ inputs.token }}
