name: Fast
on: pull_request
permissions:
  contents: read
jobs:
  tier:
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - name: Start the clock
        run: echo "FRAMEGATE_TIER_STARTED=$(date +%s)" >> "$GITHUB_ENV"
      - run: make tier
      - if: always()
        uses: actions/upload-artifact@v4
        with: { name: pr-fast, path: build/pr-fast.json }
