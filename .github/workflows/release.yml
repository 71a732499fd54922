# Publishing the release v1.2.3 moves the tag v1 to it, once its tests pass.
name: Release

on:
  release:
    types: [released]

permissions:
  contents: read

concurrency: release

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  move-major-tag:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    env:
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - name: Check that the tag is the package's version
        run: |
          version=$(jq -r .version package.json)
          if [ "$TAG" != "v$version" ]; then
            echo "::error::The tag must be v$version, as in package.json."
            exit 1
          fi
      - name: Move the major tag, unless this is a patch of an older minor
        run: |
          major=${TAG%%.*}
          newest=$(git tag --list "$major.*" | grep -E '^v[0-9]+\.[0-9]+\.[0-9]+$' | sort -V | tail -n 1)
          if [ "$TAG" = "$newest" ]; then
            git tag --force "$major" "$TAG^{commit}"
            git push --force origin "refs/tags/$major"
          fi
