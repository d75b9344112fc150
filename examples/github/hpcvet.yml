# Copy this to .github/workflows/ in your project. In place of OWNER/hpcvet@REF, name your copy of hpcvet and a tag or commit of it.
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
      - uses: OWNER/hpcvet@REF
        with:
          sarif: true
          html: true
