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
  /** Those that may have been meant. */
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
  // `nodePorts = { http = 80 }` is no slip for `nodePort`.
  const holdsSeveral = (sibling: string): boolean =>
    name === `${sibling}s` &&
    (value.kind === 'map' || value.kind === 'list') &&
    !expectedShape(contract.keys.at([...parent, sibling]), contract);
  const synonyms = SYNONYMS.find((names) => names.includes(name)) ?? [];
  // Helm's `global` is not the section of that name in a component, such as Prometheus's.
  const sameNamedPaths = findPathsNamed(name, contract).filter((to) => to.join() !== 'global');

  const searches: (() => KeyPath[])[] = [
    () =>
      wrapsSections(parent, value, contract) ? [] : findRenamedPaths(contract.name, path).filter(isRead).slice(0, 1),
    () => (name.includes('.') && !isFileName(name) ? [[...parent, ...splitDotted(name, parent, contract)]] : []),
    () => siblings((sibling) => normaliseName(sibling) === normaliseName(name)),
    () => (wrapsSections(parent, value, contract) ? [] : suggestAtAnotherDepth(path, sameNamedPaths, contract)),
    () => siblings((sibling) => synonyms.includes(sibling)),
    () =>
      siblings((sibling) => isTypoOf(name, sibling) && !holdsSeveral(sibling)).filter(
        () => !contract.isReadByOtherVersion?.(path),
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

/** All that it holds are sections which the chart takes beside it: it is a level too many, whatever its name. */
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

/** What is typed for one set of pods is not meant for another. Only the chart's main one may stand for the whole. */
function crossesWorkloads(path: KeyPath, to: KeyPath, contract: ValuesContract): boolean {
  return path.slice(0, -1).some((_, at) => {
    const section = path.slice(0, at + 1);
    if (startsWithPath(to, section) || !contract.keys.at([...section, 'tolerations'])) return false;
    return !isGenericParent(path, at, contract.name) || !omitsParentsOf(to, path);
  });
}

/** `limits` beside `resources`. No template names the fields of a section that the chart passes on whole. */
function suggestKubernetesSection(parent: KeyPath, name: string, contract: ValuesContract): KeyPath[] {
  // Any setting can be called `type` or `selector`.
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

/** The namesakes that mean the same as the key typed. Several are a choice that we cannot make. */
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

  // Dropping a parent needs no choice. Adding one does, when other components take the same key.
  const lifted = alike.filter((to) => omitsParentsOf(to, path));
  // Unless all that was typed, parent included, is the end of another key.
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
