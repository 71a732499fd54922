// The things whose versions an upgrade moves, named so that they can be found again after an edit.
import { posix } from 'node:path';
import { findAppVersion } from '../../analysis/upgrades/app-version.ts';
import { findPinnedRelease } from '../../analysis/upgrades/standing.ts';
import type { Cluster, ClusterDefinition, NodeGroup } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import { code, formatList } from '../../text/prose.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { UnitAnalysis } from '../analyse.ts';

interface PartOfKind<Kind, Declared> {
  readonly kind: Kind;
  /** Of source, unit and address, so an edit to a version leaves it alone. */
  readonly key: string;
  readonly unit: UnitAnalysis;
  /** The cluster as this unit knows it. Another unit may define it. */
  readonly cluster: Cluster;
  readonly declared: Declared;
  readonly name: string;
  readonly version?: Value;
}

export type ControlPlanePart = PartOfKind<'control-plane', ClusterDefinition>;
export type NodesPart = PartOfKind<'nodes', NodeGroup>;
export type AddonPart<Declared extends Install = Install> = PartOfKind<'addon', Declared>;
export type Part = ControlPlanePart | NodesPart | AddonPart;

export const partKey = ({ source, folder, varFiles }: UnitAnalysis, address: string): string =>
  JSON.stringify([source, folder, varFiles, address]);

export const listParts = memoizeWeak((unit: UnitAnalysis): readonly Part[] => {
  const model = unit.model();
  const place = (address: string, cluster: Cluster) => ({ key: partKey(unit, address), unit, cluster });
  const ofCluster = (cluster: Cluster): Part[] => {
    const groups = cluster.compute().nodeGroups.map((declared): NodesPart => {
      const name = nonSensitiveText(declared.name) ?? declared.address;
      return { kind: 'nodes', ...place(declared.address, cluster), declared, name, version: declared.image.version };
    });
    const declared = cluster.definition;
    if (!declared) return groups;
    const { address, version } = declared;
    return [{ kind: 'control-plane', ...place(address, cluster), declared, name: 'control plane', version }, ...groups];
  };
  const addons = model.installs.map((declared): AddonPart => {
    const { address, name = address, version } = declared;
    return { kind: 'addon', ...place(address, declared.target().cluster), declared, name, version };
  });
  return [...model.clusters().flatMap(ofCluster), ...addons];
});

export const readVersionText = ({ version }: Part): string | undefined => nonSensitiveText(version) || undefined;

/** The image tag that picks the version of a release's program in place of its chart. */
export function findImageTag({ declared }: Part): Value | undefined {
  if (!('chartName' in declared)) return undefined;
  const release = findPinnedRelease(declared);
  return release && findAppVersion(declared, release)?.tag;
}

export function formatUnit({ folder, varFiles }: UnitAnalysis): string {
  const root = folder === '.' ? 'the top folder' : code(folder);
  return varFiles.length > 0 ? `${root} with ${formatList(varFiles.map(code))}` : root;
}

/** Ask after the unit's model has been built, since that is when it looks for files. */
export const unitReads = (unit: UnitAnalysis, file: string): boolean =>
  unit.filesReached().has(file) || unit.foldersReached().has(posix.dirname(file));
