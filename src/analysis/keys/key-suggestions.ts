// The key search: given a key that a chart does not read, find the key that its author meant.
//
// It tries a list of searches, from the most to the least reliable: a rename in the add-on's profile, a dotted name that
// was meant as a path, another letter case, the same name at another depth, a synonym, a typo, a Kubernetes field outside
// its section, and a synonym at another depth. A result counts only if every version that the install may run reads it,
// and it fits if the value has the right shape for it. The first search with a result decides. Exactly one fitting key
// is `best`, which a fix may use. Anything else is only `possible`, which appears in the message and is never applied.
//
// Example: the user sets `controller.nodeSelector` on a chart that reads `nodeSelector` at the top level. No rename,
// dot or letter case explains it. The search by depth finds `nodeSelector`, and `controller` is a generic parent that
// does not change a key's meaning (see vocabulary.ts), so that is `best`. For `webhook.nodeSelector` it finds nothing,
// because `webhook` names a component, and the move would apply the setting to other pods.
import type { ChartKey } from '../../helm/chart/types.ts';
import { formatPath, startsWithPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { normaliseName, isTypoOf, splitIntoWords } from '../../text/similar.ts';
import { findSectionsWithField } from './kubernetes-fields.ts';
import { isValidDestination, findOverridingKeys, type ValuesContract } from './values-contract.ts';
import { findRenamedPaths } from './renames.ts';
import {
  hasUserChosenKeys,
  needsParentForMeaning,
  isDistinctiveName,
  isFileName,
  isGenericParent,
  SYNONYMS,
} from './vocabulary.ts';

export interface KeySuggestions {
  /** The key that was meant, when there is one right answer. */
  readonly best?: KeyPath;
  /** The keys that may have been meant. */
  readonly possible: readonly KeyPath[];
}

/** Looks for the key that was meant where `path` was typed: renamed, dotted, misspelt or at the wrong depth. */
export function suggestKeys(path: KeyPath, value: Value, contract: ValuesContract): KeySuggestions {
  const name = path.at(-1);
  if (typeof name !== 'string') return { possible: [] };
  const parent = path.slice(0, -1);
  const isRead = (to: KeyPath): boolean => contract.keys.reads(to) && contract.isUsedInAllVersions(to);
  const siblings = (test: (sibling: string) => boolean): KeyPath[] =>
    contract.keys
      .listChildren(parent)
      .flatMap((key) => key.path.slice(-1).filter(test))
      .map((sibling) => [...parent, sibling]);
  // A plural with several values is not a typo: `nodePorts = { http = 80 }` does not mean `nodePort`.
  const holdsSeveral = (sibling: string): boolean =>
    name === `${sibling}s` &&
    (value.kind === 'map' || value.kind === 'list') &&
    !expectedShape(contract.keys.at([...parent, sibling]), contract);
  const synonyms = SYNONYMS.find((names) => names.includes(name)) ?? [];
  // A component's own `global` section, such as the one in a Prometheus configuration, is not Helm's `global`.
  const sameNamedPaths = findPathsNamed(name, contract).filter((to) => to.join() !== 'global');
  // `sidecar.resource: configmap` is spelt as `sidecar.dashboards.resource` is, and is no typo for the map `resources`.
  const fitsFurtherDown = (): boolean =>
    sameNamedPaths.some((to) => startsWithPath(to, parent) && valueFitsKey(value, to, contract));

  const searches: (() => KeyPath[])[] = [
    () =>
      wrapsSections(parent, value, contract) ? [] : findRenamedPaths(contract.name, path).filter(isRead).slice(0, 1),
    () => (name.includes('.') && !isFileName(name) ? [[...parent, ...splitDotted(name, parent, contract)]] : []),
    () => siblings((sibling) => normaliseName(sibling) === normaliseName(name)),
    () => (wrapsSections(parent, value, contract) ? [] : suggestAtAnotherDepth(path, sameNamedPaths, contract)),
    () => siblings((sibling) => synonyms.includes(sibling)),
    () =>
      siblings((sibling) => isTypoOf(name, sibling) && !holdsSeveral(sibling)).filter(
        (to) => !contract.isReadByOtherVersion?.(path) && (valueFitsKey(value, to, contract) || !fitsFurtherDown()),
      ),
    () => (sameNamedPaths.length > 0 ? [] : suggestKubernetesSection(parent, name, contract)),
    () => synonyms.flatMap((synonym) => suggestAtAnotherDepth(path, findPathsNamed(synonym, contract), contract)),
  ];
  for (const search of searches) {
    const found = search().filter(isRead);
    const fitting = found.filter((to) => valueFitsKey(value, to, contract));
    const [only, another] = fitting;
    if (only && !another) {
      const overrides = findOverridingKeys(only, contract);
      return overrides.length > 0 ? { possible: overrides } : { best: only, possible: fitting };
    }
    const possible = fitting.length > 0 ? fitting : found.filter((to) => to.length === path.length);
    if (possible.length > 0) return { possible };
  }
  const possible = sameNamedPaths.filter(
    (to) =>
      differOnlyInParents(to, path) &&
      !crossesWorkloads(path, to, contract) &&
      isRead(to) &&
      valueFitsKey(value, to, contract),
  );
  const isTooCommon = possible.length > 3 || needsParentForMeaning(name);
  return { possible: isTooCommon ? [] : possible };
}

/**
 * Whether the value holds only workload sections that belong one level up, as in `controller: { node: {...} }`. The
 * wrapping key is then a level too many, and must not be moved or renamed as a whole.
 */
function wrapsSections(parent: KeyPath, value: Value, contract: ValuesContract): boolean {
  if (value.kind !== 'map' || value.entries.size === 0) return false;
  return [...value.entries].every(
    ([name, entry]) => entry.value.kind === 'map' && contract.keys.at([...parent, name, 'tolerations']),
  );
}

/** Whether one path is the other with some of its parents left out. */
function omitsParentsOf(shorter: KeyPath, longer: KeyPath): boolean {
  const parents = shorter.slice(0, -1);
  return (
    longer.slice(0, -1).reduce((met: number, step) => (step === parents[met] ? met + 1 : met), 0) === parents.length
  );
}

const differOnlyInParents = (a: KeyPath, b: KeyPath): boolean => omitsParentsOf(a, b) || omitsParentsOf(b, a);

/**
 * Whether moving `path` to `to` would take a setting away from the workload that it was written for, as from
 * `webhook.nodeSelector` to `nodeSelector`. A section counts as a workload when it has a `tolerations` key. Only the
 * chart's main workload may be swapped for the top level.
 */
function crossesWorkloads(path: KeyPath, to: KeyPath, contract: ValuesContract): boolean {
  return path.slice(0, -1).some((_, at) => {
    const section = path.slice(0, at + 1);
    if (startsWithPath(to, section) || !contract.keys.at([...section, 'tolerations'])) return false;
    return !isGenericParent(path, at, contract.name) || !omitsParentsOf(to, path);
  });
}

/**
 * Suggests `resources.limits` for `limits`. The chart passes such a section on whole, so its templates name none of the
 * fields, and we take them from the Kubernetes API.
 */
function suggestKubernetesSection(parent: KeyPath, name: string, contract: ValuesContract): KeyPath[] {
  // A one-word name such as `type` or `selector` could belong to anything.
  const isTelling = splitIntoWords(name).length > 1 || ['limits', 'requests'].includes(name);
  const sections = isTelling ? findSectionsWithField(name).map((section) => [...parent, section]) : [];
  return sections.filter((section) => contract.keys.at(section)?.open).map((section) => [...section, name]);
}

const findPathsNamed = (name: string, contract: ValuesContract): KeyPath[] =>
  contract.keys.findByName(name).map((key) => key.path);

/** `a.b.c` as a YAML key is one key. Below a free-form map, such as annotations, the rest of it is one key too. */
function splitDotted(name: string, parent: KeyPath, contract: ValuesContract): string[] {
  const steps = name.split(/(?<!\\)\./).map((step) => step.replaceAll('\\.', '.'));
  const isLabelMap = (length: number): boolean =>
    hasUserChosenKeys(steps[length - 1] ?? '') && contract.keys.reads([...parent, ...steps.slice(0, length)]);
  const depth = steps.findIndex((_, length) => isLabelMap(length));
  return depth < 0 ? steps : [...steps.slice(0, depth), steps.slice(depth).join('.')];
}

/**
 * Picks, among the chart's keys with the same last name, those that mean the same as `path`. For example,
 * `controller.nodeSelector` may mean `nodeSelector`. More than one result leaves the choice to the user.
 */
function suggestAtAnotherDepth(path: KeyPath, sameNamedPaths: readonly KeyPath[], contract: ValuesContract): KeyPath[] {
  const significantParents = (steps: KeyPath): KeyPath =>
    steps.slice(0, -1).filter((_, at) => !isGenericParent(steps, at, contract.name));
  const name = String(path.at(-1));
  if (needsParentForMeaning(name) && significantParents(path).length === 0) return [];
  const reachable = sameNamedPaths.filter((to) => !crossesWorkloads(path, to, contract));
  const alike = reachable.filter((to) => formatPath(significantParents(to)) === formatPath(significantParents(path)));
  if (alike.length === 0) {
    const isOneSetting = sameNamedPaths.length === 1 && isDistinctiveName(name);
    return isOneSetting
      ? reachable.filter((to) =>
          differOnlyInParents([...significantParents(to), name], [...significantParents(path), name]),
        )
      : [];
  }

  // Dropping a parent is unambiguous. Adding one is a choice when other components take the same key.
  const lifted = alike.filter((to) => omitsParentsOf(to, path));
  // Dropping is ambiguous too if the whole typed path, with its parent, is the end of a longer key.
  const completed = sameNamedPaths.filter((to) => formatPath(to.slice(-path.length)) === formatPath(path));
  if (lifted.length > 0) return [...lifted, ...completed];
  const depth = Math.min(...alike.map((to) => to.length));
  return sameNamedPaths.filter((to) => to.length <= depth && (alike.includes(to) || omitsParentsOf(path, to)));
}

/** Whether the value has the shape that the key takes and, for a map, some of the keys. */
export function valueFitsKey(value: Value, to: KeyPath, contract: ValuesContract): boolean {
  if (value.kind === 'unknown') return true;
  const key = contract.keys.at(to);
  const shape = value.kind === 'map' || value.kind === 'list' ? value.kind : 'scalar';
  if (shape !== (expectedShape(key, contract) ?? shape)) return false;
  if (value.kind !== 'map' || value.entries.size === 0) return true;
  return [...value.entries.keys()].some((child) => isValidDestination([...to, child], contract));
}

function expectedShape(key: ChartKey | undefined, contract: ValuesContract): 'map' | 'list' | 'scalar' | undefined {
  if (key?.type) return key.type === 'map' || key.type === 'list' ? key.type : 'scalar';
  const hasNamedChildren = key && contract.keys.listChildren(key.path).some(({ path }) => path.at(-1) !== '*');
  return hasNamedChildren ? 'map' : undefined;
}
