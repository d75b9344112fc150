# Copy this to .github/workflows/ in your project, and set the repository variable
# HPCVET_REPOSITORY to the git URL of your copy of hpcvet.
name: hpcvet
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - name: Install hpcvet
        env:
          REPOSITORY: ${{ vars.HPCVET_REPOSITORY }}
        run: |
          git clone --depth 1 "$REPOSITORY" "$RUNNER_TEMP/hpcvet"
          go install -C "$RUNNER_TEMP/hpcvet" ./cmd/hpcvet
      - name: Check
        run: hpcvet -save "$RUNNER_TEMP/results" .
      - name: Write SARIF
        run: hpcvet link -format=sarif "$RUNNER_TEMP/results" > hpcvet.sarif || test $? = 1
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: hpcvet.sarif
      - name: Annotate the changes, and fail on findings
        run: hpcvet link -format=github "$RUNNER_TEMP/results"
