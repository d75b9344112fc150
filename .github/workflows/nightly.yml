name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      budget:
        description: Time for the fuzzers, the properties and the differential run
        default: 5h

permissions:
  contents: read

concurrency: nightly

jobs:
  nightly:
    runs-on: ubuntu-24.04
    timeout-minutes: 355
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Install Clang for the differential run
        run: |
          curl -fsSL https://apt.llvm.org/llvm-snapshot.gpg.key | sudo tee /etc/apt/trusted.gpg.d/llvm.asc >/dev/null
          sudo add-apt-repository -y "deb https://apt.llvm.org/noble/ llvm-toolchain-noble-22 main"
          sudo apt-get install -y clang-22 libomp-22-dev
      - name: Restore the corpus
        uses: actions/cache/restore@v4
        with:
          path: |
            fuzz/work/*/corpus
            fuzz/work/*/crashers
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - name: Run
        env:
          BUDGET: ${{ inputs.budget || '5h' }}
        run: go run ./fuzz/nightly -budget "$BUDGET"
      - name: Keep the corpus
        if: always()
        uses: actions/cache/save@v4
        with:
          path: |
            fuzz/work/*/corpus
            fuzz/work/*/crashers
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Upload the failing inputs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: crashers
          path: fuzz/work/*/crashers
