import type { ChartRelease } from '../../catalog/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { joinSentences } from '../../text/prose.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { findUnusedChartKeys } from '../values/unused-chart-keys.ts';
import { chartAdvice, formatGroupKeys, unusedKeyProblemFields } from '../values/unused-key-wording.ts';

export const helmUpgradeBreaksValue: Rule = {
  id: 'helm-upgrade-breaks-value',
  summary: 'A change of chart version stops a value from working',
  readsSubcharts: true,
  *check(context) {
    for (const { install, contract, former, group } of findUnusedChartKeys(context, 'upgrade')) {
      const { keys, it, plural } = formatGroupKeys(group);
      const [{ path, span }] = group.unusedKeys;
      const since = findFirstVersionWithoutKey(install, contract.lastVersionsReading(path));
      const outcome = contract.schemaForbids(group.top) ? `rejects ${it}, so the apply will fail` : `ignores ${it}`;
      yield {
        ...unusedKeyProblemFields(install, group, contract.newest),
        certain: true,
        // An ignored key stays where its comment is, so that the scan drops it.
        span: group.ignored === 'all' ? span : (install.version?.origin ?? span),
        related: group.unusedKeys.map((unusedKey) => ({
          message: `${formatPathAsCode(unusedKey.path)} is set here`,
          span: unusedKey.span,
        })),
        title: `${keys} ${plural ? 'stop' : 'stops'} working with this version`,
        detail: joinSentences(
          `${former?.label} accepts ${it}, but ${contract.label} ${outcome}.`,
          since && `That holds since version ${since}.`,
          chartAdvice(group, 'The new version', contract),
        ),
      };
    }
  },
};

/** The version after the last one that took the key. Undefined for a downgrade, and if it is the version installed. */
function findFirstVersionWithoutKey(
  { chart }: HelmInstall,
  readingVersions: readonly ChartRelease[],
): string | undefined {
  const releases = chart?.chart?.releases ?? [];
  const releaseIndex = (release?: ChartRelease): number =>
    releases.findIndex(({ version }) => version === release?.version);
  const last = releaseIndex(readingVersions.at(-1));
  return last >= 0 && last + 1 < releaseIndex(chart?.version.releases[0]) ? releases[last + 1]?.version : undefined;
}
