import type { HelmInstall } from '../../model/install.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { buildChartContract, type ChartContract } from '../../analysis/keys/chart-contract.ts';

/** What the versions of its chart that a release may install agree on. */
export interface CandidateVersions {
  readonly contract: ChartContract;
  /** Whether the release certainly installs one of them, so that a fault they agree on is certain. */
  readonly certain: boolean;
  /** Returns the faults that every candidate version has. Two faults are the same when their keys are equal. */
  readonly findInAllVersions: <Fault>(
    find: (knowledge: ChartKnowledge) => readonly Fault[],
    toKey: (fault: Fault) => string,
  ) => Fault[];
}

export function findCandidateVersions(install: HelmInstall): CandidateVersions | undefined {
  const contract = buildChartContract(install);
  const { chart } = install;
  if (!contract || !chart) return undefined;
  const stable = (chart.chart?.releases ?? []).filter(({ version }) => !version.includes('-'));
  // Without a version, Helm installs the newest. A version that we cannot find may behave like any other.
  const unplaced = chart.version.kind === 'unpinned' ? stable.slice(-1) : stable;
  const releases = (contract.pinned ? chart.version.releases : unplaced).toReversed();
  return {
    contract,
    certain: contract.pinned && !install.version?.assumed,
    findInAllVersions(find, toKey) {
      let faults: ReturnType<typeof find> | undefined;
      for (const release of releases) {
        const knowledge = faults?.length === 0 ? undefined : release.knowledge();
        if (!knowledge) continue;
        const found = find(knowledge);
        const keys = new Set(found.map(toKey));
        faults = faults?.filter((fault) => keys.has(toKey(fault))) ?? found;
      }
      return [...(faults ?? [])];
    },
  };
}
