# Start it by hand on a tag, once CI has passed for that tag's push.
name: Release
on: workflow_dispatch
permissions:
  contents: read
env:
  # In a container, the checkout belongs to another user.
  GIT_CONFIG_COUNT: 1
  GIT_CONFIG_KEY_0: safe.directory
  GIT_CONFIG_VALUE_0: "*"
jobs:
  lineage:
    runs-on: ubuntu-24.04
    permissions: { contents: read, actions: read }
    outputs:
      tag: ${{ steps.lineage.outputs.tag }}
    steps:
      - uses: actions/checkout@v7
        with: { fetch-depth: 0 }
      - uses: mamba-org/setup-micromamba@v3
      - run: gh run list --workflow ci.yml --event push --limit 200 --json headSha,headBranch,event,conclusion,workflowName,createdAt > runs.json
        env: { GH_TOKEN: "${{ github.token }}" }
      - run: make -s gate ARGS=--version
      - id: lineage
        run: build/framegate release lineage "$GITHUB_REF_NAME" --workflow CI --workflow-runs runs.json >> "$GITHUB_OUTPUT"

  package:
    needs: lineage
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make test ARGS="--plain package"
      - run: make deb && npm pack --pack-destination build
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: |
            build/*.deb
            build/*.tgz

  coverage:
    needs: lineage
    runs-on: ubuntu-24.04
    container: { image: "node:26-bookworm", options: --privileged } # the tests of unusual hosts make namespaces
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make coverage

  docs:
    needs: lineage
    runs-on: ubuntu-24.04
    container: node:26-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: make test ARGS="--plain docs walkthrough"

  publish:
    needs: [lineage, package, coverage, docs]
    runs-on: ubuntu-24.04
    environment: release
    permissions: { contents: write }
    steps:
      - uses: actions/download-artifact@v8
        with: { name: packages }
      - run: gh release create "$TAG" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*.deb ./*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ needs.lineage.outputs.tag }}
