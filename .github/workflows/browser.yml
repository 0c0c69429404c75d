name: Browser lane
on: [workflow_call, workflow_dispatch]
permissions:
  contents: read
env:
  # In a container, the checkout belongs to another user.
  GIT_CONFIG_COUNT: 1
  GIT_CONFIG_KEY_0: safe.directory
  GIT_CONFIG_VALUE_0: "*"
jobs:
  shard:
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    strategy:
      fail-fast: false
      matrix: { index: [1, 2] }
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: npm run bench:browser -- ARGS="--tag core --tag extended --shard ${{ matrix.index }}/2"
      - if: always()
        uses: actions/upload-artifact@v7
        with: { name: "shard-${{ matrix.index }}", path: build/bench }

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/download-artifact@v8
        with: { pattern: "shard-*", path: build/shards }
      - run: make -s gate ARGS="merge build/shards/* --output build/bench"
      - if: always()
        uses: actions/upload-artifact@v7
        with: { name: browser-lane, path: build/bench }
