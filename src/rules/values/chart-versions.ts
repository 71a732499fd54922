import type { HelmInstall } from '../../eks/model.ts';
import type { Severity } from '../../findings/finding.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { chartReaderOf, type ChartReader } from './chart-reader.ts';

/** What the versions of its chart that a release may install agree on. */
export interface Versions {
  readonly reader: ChartReader;
  /** For a fault that they agree on. */
  readonly severity: Severity;
  /** The faults that every one of them finds. Two are the same when their keys are. */
  readonly agreed: <Fault>(
    find: (knowledge: ChartKnowledge) => readonly Fault[],
    keyOf: (fault: Fault) => string,
  ) => Fault[];
}

export function versionsOf(install: HelmInstall): Versions | undefined {
  const reader = chartReaderOf(install);
  const { chart } = install;
  if (!reader || !chart) return undefined;
  const stable = (chart.chart?.releases ?? []).filter(({ version }) => !version.includes('-'));
  // Without a version Helm takes the newest. Any other that we cannot place may be anything.
  const unplaced = chart.version.kind === 'unpinned' ? stable.slice(-1) : stable;
  const releases = (reader.pinned ? chart.version.releases : unplaced).toReversed();
  return {
    reader,
    severity: reader.pinned && !install.version?.assumed ? 'error' : 'warning',
    agreed(find, keyOf) {
      let faults: ReturnType<typeof find> | undefined;
      for (const release of releases) {
        const knowledge = faults?.length === 0 ? undefined : release.knowledge();
        if (!knowledge) continue;
        const found = find(knowledge);
        const keys = new Set(found.map(keyOf));
        faults = faults?.filter((fault) => keys.has(keyOf(fault))) ?? found;
      }
      return [...(faults ?? [])];
    },
  };
}
