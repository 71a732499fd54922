// The clusters of one version of the repository, each with what runs on it.
import type { Catalog } from '../../catalog/types.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Manifest } from '../../model/objects.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { analyseRepository, type AnalysisOptions, type RepositoryAnalysis, type UnitAnalysis } from '../analyse.ts';
import { openOutsideInputs } from '../outside-inputs.ts';
import { chooseEnvironments, loadPending } from '../scan.ts';
import { findSecretSpans } from '../secrets.ts';
import type { Change, ScanRequest } from '../types.ts';
import { matchCluster, type ClusterMatch } from './membership.ts';
import { listParts, type AddonPart, type ControlPlanePart, type NodesPart, type Part } from './parts.ts';
import type { PlannedText } from './types.ts';

export interface PlanContext {
  readonly request: ScanRequest;
  readonly catalog: Catalog;
  /** All trials of a round are reviewed against the same base. */
  readonly analysedBases: Change['analysedBases'];
}

export interface ClusterContents {
  readonly controlPlane: ControlPlanePart;
  readonly nodes: readonly NodesPart[];
  readonly addons: readonly AddonPart[];
  readonly objects: readonly { readonly unit: UnitAnalysis; readonly manifest: Manifest }[];
  /** Each unit that adds to it, with the cluster as that unit knows it. */
  readonly members: readonly { readonly unit: UnitAnalysis; readonly cluster: Cluster; readonly isGuess?: boolean }[];
  /** The units whose add-ons or nodes may be on this cluster or on another. */
  readonly undecided: readonly UnitAnalysis[];
  readonly undecidedAddons: readonly AddonPart[];
}

export interface Inventory {
  readonly text: PlannedText;
  readonly units: readonly UnitAnalysis[];
  /** By the key of the control plane. It covers the whole repository, since a version may be shared beyond `paths`. */
  readonly clusters: ReadonlyMap<string, ClusterContents>;
  /** The cluster that each part is on, by the part's key. */
  readonly owners: ReadonlyMap<string, ClusterContents>;
}

/** Evaluates a snapshot and reads from it, again and again until no file or chart is pending. */
export async function readSnapshot<Result>(
  { request, catalog: shared }: PlanContext,
  edited: Snapshot,
  read: (analysis: RepositoryAnalysis) => Result,
  options: Pick<AnalysisOptions, 'unknownInputs'> = {},
): Promise<Result> {
  const environments = chooseEnvironments(request);
  const current = { ...request, snapshot: edited };
  for (;;) {
    const { snapshot, catalog } = openOutsideInputs(current, { catalog: shared, environments });
    const result = read(analyseRepository(snapshot, { ...options, catalog, environments, importCoreDns: false }));
    if (!(await loadPending(current, shared))) return result;
  }
}

export function readInventory(context: PlanContext, snapshot: Snapshot): Promise<Inventory> {
  return readSnapshot(context, snapshot, (analysis) => {
    const { units } = analysis;
    const clusters = groupByCluster(units);
    const owners = new Map(
      clusters.flatMap((contents) => listClusterParts(contents).map(({ key }) => [key, contents] as const)),
    );
    const text = { snapshot: analysis.snapshot, secrets: findSecretSpans(analysis, units) };
    return { text, units, owners, clusters: new Map(clusters.map((each) => [each.controlPlane.key, each])) };
  });
}

export const listClusterParts = ({ controlPlane, nodes, addons }: ClusterContents): Part[] => [
  controlPlane,
  ...nodes,
  ...addons,
];

function groupByCluster(units: readonly UnitAnalysis[]): ClusterContents[] {
  const parts = units.flatMap(listParts);
  const controlPlanes = parts.filter((part) => part.kind === 'control-plane');
  const objects = units.flatMap((unit) =>
    unit
      .model()
      .manifests()
      .items.map((manifest) => ({ unit, manifest })),
  );
  const matches = new Map<Cluster, ClusterMatch & { unit: UnitAnalysis; cluster: Cluster }>();
  const match = (unit: UnitAnalysis, cluster: Cluster): ClusterMatch =>
    getOrCreate(matches, cluster, () => ({ unit, cluster, ...matchCluster(unit, cluster, controlPlanes) }));
  for (const { unit, cluster } of parts) match(unit, cluster);
  const withParts = [...matches.values()];
  for (const { unit, manifest } of objects) match(unit, manifest.target().cluster);

  return controlPlanes.map((controlPlane) => {
    const members = [...matches.values()].filter(({ owner }) => owner === controlPlane);
    const known = new Set(members.map(({ cluster }) => cluster));
    const own = parts.filter(({ cluster }) => known.has(cluster));
    const undecided = withParts.filter(({ candidates }) => candidates?.includes(controlPlane));
    return {
      controlPlane,
      members,
      nodes: own.filter((part) => part.kind === 'nodes'),
      addons: own.filter((part) => part.kind === 'addon'),
      objects: objects.filter(({ manifest }) => known.has(manifest.target().cluster)),
      undecided: [...new Set(undecided.map(({ unit }) => unit))],
      undecidedAddons: parts
        .filter((part) => part.kind === 'addon')
        .filter(({ cluster }) => matches.get(cluster)?.candidates?.includes(controlPlane)),
    };
  });
}
