name: Catalog

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency: catalog

jobs:
  # This job reads what strangers publish, so it cannot write to the repository.
  build:
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts
      - uses: actions/cache/restore@v4
        with:
          path: .cache/catalog
          key: catalog-${{ github.run_id }}
          restore-keys: catalog-
      # A chart or module that cannot be read keeps its facts and fails the step. The rest is still proposed.
      - id: charts
        run: npm run catalog
        continue-on-error: true
      - id: modules
        run: npm run catalog:modules && npm run catalog:iam -- --clones .cache/modules --only modules/
        continue-on-error: true
      # Saved after a failure too, so that the next run goes on from where a rate limit stopped this one.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: .cache/catalog
          key: catalog-${{ github.run_id }}-${{ github.run_attempt }}
      # A pull request opened with the workflow's token starts no CI, so the tests run here.
      - id: tests
        run: npm test
        continue-on-error: true
      - uses: actions/upload-artifact@v4
        with:
          name: catalog
          path: catalog
          retention-days: 1
    outputs:
      tests: ${{ steps.tests.outcome }}
      complete: ${{ steps.charts.outcome == 'success' && steps.modules.outcome == 'success' }}

  propose:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - run: rm -r catalog
      - uses: actions/download-artifact@v4
        with:
          name: catalog
          path: catalog
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: refresh-catalog
          TESTS: ${{ needs.build.outputs.tests }}
          COMPLETE: ${{ needs.build.outputs.complete }}
        run: |
          git add --all catalog
          if git diff --cached --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Refresh the catalog' --message 'Charts, managed add-ons and modules have new versions.'
          git push --force origin "HEAD:refs/heads/$BRANCH"
          body="Rebuilt from the published charts, add-ons and modules. Outcome of the tests with this data: $TESTS."
          if [ "$COMPLETE" != true ]; then
            body="$body Some sources could not be read and keep their old facts: see the log of run $GITHUB_RUN_ID."
          fi
          if [ "$(gh pr list --head "$BRANCH" --json number --jq length)" = 0 ]; then
            gh pr create --head "$BRANCH" --title 'Refresh the catalog' --body "$body"
          else
            gh pr edit "$BRANCH" --body "$body"
          fi
      - name: Fail if a source was not refreshed
        if: ${{ needs.build.outputs.complete != 'true' }}
        run: |
          echo '::error::Some charts or modules were not refreshed. The log of the build job names them.'
          exit 1
