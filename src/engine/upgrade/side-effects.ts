// Compares the versions before and after an edit, to find what it changes besides the parts that it is for.
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import { judgeInstall } from '../../analysis/upgrades/standing.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { code, formatList } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import type { UnitAnalysis } from '../analyse.ts';
import { readSnapshot, type Inventory, type PlanContext } from './inventory.ts';
import { findImageTag, formatUnit, listParts, partKey, readVersionText, unitReads, type Part } from './parts.ts';
import type { Task } from './task.ts';

export interface EditedUnits {
  /** The units that read an edited file, as they were before. */
  readonly readers: readonly UnitAnalysis[];
  /** Their parts afterwards, by key. */
  readonly parts: ReadonlyMap<string, Part>;
  /** The variables whose validation fails now and did not before. */
  readonly refusals: readonly { readonly name: string; readonly span: Span }[];
}

export const listReaders = ({ units }: Inventory, files: readonly string[]): UnitAnalysis[] =>
  units.filter((unit) => files.some((file) => unitReads(unit, file)));

export function readEditedUnits(
  context: PlanContext,
  before: Inventory,
  edited: Snapshot,
  files: readonly string[],
): Promise<EditedUnits> {
  const readers = listReaders(before, files);
  const keys = new Set(readers.map((unit) => partKey(unit, '')));
  const listRefusals = (units: readonly UnitAnalysis[]) =>
    units.flatMap((unit) =>
      (unit.configuration?.failedValidations() ?? []).map((each) => ({ ...each, key: partKey(unit, each.name) })),
    );
  return readSnapshot(context, edited, (analysis) => {
    const units = analysis.units.filter((unit) => keys.has(partKey(unit, '')));
    const old = new Set(listRefusals(readers).map(({ key }) => key));
    return {
      readers,
      parts: new Map(units.flatMap(listParts).map((part) => [part.key, part])),
      refusals: listRefusals(units).filter(({ key }) => !old.has(key)),
    };
  });
}

export const hasOtherVersion = (before: Part, after: Part | undefined): boolean =>
  readVersionText(before) !== (after && readVersionText(after)) ||
  textOf(findImageTag(before)) !== (after && textOf(findImageTag(after)));

const VERDICT_RANKS = { works: 0, unknown: 0, untested: 1, fails: 2 } as const;

/** Whether a part of another cluster can take the version that it would get. */
export function suitsMinor(before: Part, after: Part, minor: string | undefined, catalog: Catalog): boolean {
  if (minor === undefined || before.kind === 'control-plane') return false;
  if (before.kind === 'nodes' || after.kind !== 'addon') {
    return kubernetesMinor(readVersionText(after) ?? '') <= kubernetesMinor(minor);
  }
  const rank = ({ declared }: typeof after): number => VERDICT_RANKS[judgeInstall(declared, minor, catalog).verdict];
  return rank(after) === 0 || rank(after) < rank(before);
}

/** Why the tasks' edit cannot be made, if other clusters share the text and it does not suit them. */
export function explainUnsuitedSharing(
  tasks: readonly Task[],
  inventory: Inventory,
  { readers, parts }: EditedUnits,
  catalog: Catalog,
): string | undefined {
  const own = new Set(tasks.map(({ part }) => inventory.owners.get(part.key)));
  const objections = readers.flatMap(listParts).flatMap((before) => {
    const [after, owner] = [parts.get(before.key), inventory.owners.get(before.key)];
    if (!after || !hasOtherVersion(before, after) || (owner && own.has(owner))) return [];
    const minor = owner && readVersionText(owner.controlPlane);
    if (suitsMinor(before, after, minor, catalog)) return [];
    return [`${formatUnit(before.unit)} (${minor ? `on ${minor}` : 'whose cluster is not known'})`];
  });
  if (objections.length === 0) return undefined;
  return `The same text also sets the version for ${formatList([...new Set(objections)])}, where the change is not known to be safe. Split it: make the version an input, or an overlay's value, that each cluster sets for itself.`;
}

/** The known text of a name. A hole is the same before and after. */
function spellName({ declared }: Part): string | undefined {
  const name = 'releaseName' in declared ? declared.releaseName : 'autoMode' in declared ? declared.name : undefined;
  const pieces = (name && 'pieces' in name && name.pieces) || [];
  return textOf(name) ?? pieces.map((piece) => ('hole' in piece ? '*' : piece.text)).join('');
}

/** Why the edit cannot be made, if the name of a cluster or a release is made from the edited text. */
export function explainRenaming({ readers, parts }: EditedUnits): string | undefined {
  const renamed = readers.flatMap(listParts).find((before) => {
    const after = parts.get(before.key);
    return after && spellName(before) !== spellName(after);
  });
  if (!renamed) return undefined;
  const what = renamed.kind === 'control-plane' ? 'cluster' : 'release';
  return `The name of the ${what} ${code(renamed.declared.address)} is made from the same text, so an apply would destroy it and create another. Write out the name that it has now first.`;
}

/** The add-ons that get another version from the edit although no task is about them. */
export function listCarriedAddons(tasks: readonly Task[], { readers, parts }: EditedUnits): Part[] {
  const intended = new Set(tasks.map(({ part }) => part.key));
  return readers
    .flatMap(listParts)
    .filter((part) => part.kind === 'addon' && !intended.has(part.key) && hasOtherVersion(part, parts.get(part.key)));
}

/** Why the edit does not do what the tasks say, if it does not. */
export function explainMissedEffect(tasks: readonly Task[], { readers, parts }: EditedUnits): string | undefined {
  const hasArrived = ({ part, version, isImageTag }: Task): boolean => {
    const after = parts.get(part.key);
    if (version === undefined) return true;
    return isImageTag
      ? after !== undefined && (textOf(findImageTag(after)) ?? '').includes(version)
      : after !== undefined && readVersionText(after) === version;
  };
  if (!tasks.every(hasArrived)) return 'No fix is offered because the edited text would not give it that version.';
  const lost = readers.flatMap(listParts).filter((before) => {
    const after = parts.get(before.key);
    return !after || (readVersionText(before) !== undefined && readVersionText(after) === undefined);
  });
  if (lost.length === 0) return undefined;
  const names = formatList([...new Set(lost.map(({ name }) => code(name)))]);
  return `After the edit, ${names} would be gone or have no version that can be told. If a map picks versions by Kubernetes version, add the new entry first.`;
}
