name: Fast
on: pull_request
permissions:
  contents: read
jobs:
  tier:
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - name: Start the clock
        run: echo "FRAMEGATE_TIER_STARTED=$(date +%s)" >> "$GITHUB_ENV"
      - uses: mamba-org/setup-micromamba@v3
      - run: make tier
      - if: always()
        uses: actions/upload-artifact@v7
        with: { name: pr-fast, path: build/pr-fast.json }
