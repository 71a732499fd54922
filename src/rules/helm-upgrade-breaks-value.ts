import type { ChartRelease } from '../catalog/types.ts';
import type { HelmInstall } from '../eks/model.ts';
import { sentences } from '../text/prose.ts';
import { pathCode } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { chartStrays } from './values/chart-strays.ts';
import { chartAdvice, keysOf, placed } from './values/stray-wording.ts';

export const helmUpgradeBreaksValue: Rule = {
  id: 'helm-upgrade-breaks-value',
  summary: 'A change of chart version stops a value from working',
  *check(context) {
    for (const { install, reader, former, group } of chartStrays(context, 'upgrade')) {
      const { keys, it, plural } = keysOf(group);
      const [{ path, span }] = group.strays;
      const since = firstWithout(install, reader.lastReaders(path));
      const outcome = reader.rejects(group.top) ? `rejects ${it}, so the apply will fail` : `ignores ${it}`;
      yield {
        ...placed(install, group, reader.newest),
        severity: 'error',
        // An ignored key stays where its comment is, so that the scan drops it.
        span: group.ignored === 'all' ? span : (install.version?.origin ?? span),
        related: group.strays.map((stray) => ({ message: `${pathCode(stray.path)} is set here`, span: stray.span })),
        title: `${keys} ${plural ? 'stop' : 'stops'} working with this version`,
        detail: sentences(
          `${former?.label} accepts ${it}, but ${reader.label} ${outcome}.`,
          since && `That holds since version ${since}.`,
          chartAdvice(group, 'The new version', reader),
        ),
      };
    }
  },
};

/** The version after the last one that took the key. Undefined for a downgrade. */
function firstWithout({ chart }: HelmInstall, readers: readonly ChartRelease[]): string | undefined {
  const releases = chart?.chart?.releases ?? [];
  const positionOf = (release?: ChartRelease): number =>
    releases.findIndex(({ version }) => version === release?.version);
  const last = positionOf(readers.at(-1));
  return last >= 0 && last < positionOf(chart?.version.releases[0]) ? releases[last + 1]?.version : undefined;
}
