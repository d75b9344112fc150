name: hpcvet
description: Find bugs in OpenMP, OpenACC, CUDA and HIP code, and annotate what a pull request changed.

inputs:
  args:
    description: The options, paths and compiler flags for hpcvet, quoted as in a shell.
    default: "."
  since:
    description: >-
      Annotate and fail only on what changed since this commit. "auto" takes the base of a pull request,
      and everything on other events. "all" takes everything.
    default: auto
  sarif:
    description: 'If "true", upload all findings to code scanning. The job needs security-events: write.'
    default: "false"
  html:
    description: If "true", keep the page on the whole project as an artifact.
    default: "false"
  name:
    description: The name of the artifact and the category of the SARIF. Each job of a matrix needs its own.
    default: hpcvet
  program:
    description: An hpcvet that is installed already. Without it, the action builds its own version.
    default: ""

outputs:
  status:
    description: 0 for clean code, 1 for findings, 2 if hpcvet could not run or finish.
    value: ${{ steps.check.outputs.status }}
  sarif:
    description: The path of the SARIF file, if one was written.
    value: ${{ steps.check.outputs.sarif }}
  html:
    description: The path of the page, if one was written.
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    - if: inputs.program == ''
      uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - id: check
      shell: bash
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_PROGRAM: ${{ inputs.program }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh"
    - if: steps.check.outputs.html != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.check.outputs.html }}
    - if: steps.check.outputs.sarif != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: ${{ inputs.name }}
    # Findings fail the job only now, so that the reports on them are kept.
    - shell: bash
      env:
        STATUS: ${{ steps.check.outputs.status }}
      run: exit "$STATUS"
