name: CI
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
env:
  # In a container, the checkout belongs to another user.
  GIT_CONFIG_COUNT: 1
  GIT_CONFIG_KEY_0: safe.directory
  GIT_CONFIG_VALUE_0: "*"
jobs:
  hygiene:
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make lint
      - uses: docker://rhysd/actionlint:1.7.12

  route:
    runs-on: ubuntu-24.04
    permissions: { contents: read, actions: read }
    outputs:
      plan: ${{ steps.plan.outputs.plan }}
      performance: ${{ steps.plan.outputs.performance }}
      tests: ${{ steps.plan.outputs.tests }}
      browser: ${{ steps.plan.outputs.browser }}
      package: ${{ steps.plan.outputs.package }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          ref: ${{ github.event.pull_request.head.sha }}
      - uses: mamba-org/setup-micromamba@v3
      - run: gh run list --workflow ci.yml --limit 200 --json headSha,headBranch,event,conclusion,workflowName,createdAt > runs.json
        env: { GH_TOKEN: "${{ github.token }}" }
      - id: plan
        run: make -s gate ARGS="route plan .ci/route.json --base $BASE --previous $PREVIOUS --workflow-runs runs.json" >> "$GITHUB_OUTPUT"
        env:
          BASE: ${{ github.base_ref && format('origin/{0}', github.base_ref) || 'none' }}
          PREVIOUS: ${{ github.event.before || 'none' }}

  performance:
    needs: [hygiene, route]
    if: needs.route.outputs.performance == 'true'
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      # A pull request's checkout is its merge commit.
      - run: |
          base=$(driver/package/action/commit.sh --first-parent HEAD)
          make bench-ab BASE="$base"
      - if: always()
        uses: actions/upload-artifact@v7
        with: { name: performance, path: build/ab-* }

  tests:
    needs: [hygiene, route, performance]
    if: ${{ !failure() && !cancelled() && needs.route.outputs.tests == 'true' }}
    runs-on: ubuntu-24.04
    container: { image: "node:26-bookworm", options: --privileged } # the tests of unusual hosts make namespaces
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make test

  browser:
    needs: [hygiene, route, performance]
    if: ${{ !failure() && !cancelled() && needs.route.outputs.browser == 'true' }}
    uses: ./.github/workflows/browser.yml

  package:
    needs: [hygiene, route, performance]
    if: ${{ !failure() && !cancelled() && needs.route.outputs.package == 'true' }}
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make test ARGS="--plain package docs"

  verify:
    needs: [hygiene, route, performance, tests, browser, package]
    if: always()
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
      - uses: mamba-org/setup-micromamba@v3
      - run: |
          printenv PLAN > plan.json
          printenv RESULTS > results.json
          make -s gate ARGS="route verify .ci/route.json plan.json results.json"
        env:
          PLAN: ${{ needs.route.outputs.plan }}
          RESULTS: ${{ toJSON(needs) }}
