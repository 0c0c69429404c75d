name: Live lane
on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  live:
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: npm run bench:live
        env: { FRAMEGATE_LIVE_ENABLED: "true" }
      - if: always()
        uses: actions/upload-artifact@v7
        with: { name: live-evidence, path: build/live-benchmark-evidence.json }
