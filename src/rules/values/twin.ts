import type { ChartKey } from '../../helm/chart/types.ts';
import { formatPath, startsWithPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { folded, isTypoOf, wordsOf } from '../common/similar.ts';
import { sectionsWith } from './kubernetes-fields.ts';
import { belongs, overridesOf, type Reader } from './reader.ts';
import { renamesOf } from './renames.ts';
import { holdsOwnNames, isBare, isDistinctive, isFileName, isPlainParent, SYNONYMS } from './vocabulary.ts';

export interface Twins {
  /** The key that was meant, when there is one right answer. */
  readonly evident?: KeyPath;
  /** Those that may have been meant. */
  readonly possible: readonly KeyPath[];
}

/** Looks for the key that was meant where `path` was typed: renamed, dotted, misspelt or at the wrong depth. */
export function twinsOf(path: KeyPath, value: Value, reader: Reader): Twins {
  const name = path.at(-1);
  if (typeof name !== 'string') return { possible: [] };
  const parent = path.slice(0, -1);
  const isRead = (to: KeyPath): boolean => reader.keys.reads(to) && reader.accepts(to);
  const siblings = (test: (sibling: string) => boolean): KeyPath[] =>
    reader.keys
      .childrenOf(parent)
      .flatMap((key) => key.path.slice(-1).filter(test))
      .map((sibling) => [...parent, sibling]);
  // `nodePorts = { http = 80 }` is no slip for `nodePort`.
  const holdsSeveral = (sibling: string): boolean =>
    name === `${sibling}s` &&
    (value.kind === 'map' || value.kind === 'list') &&
    !shapeOf(reader.keys.at([...parent, sibling]), reader);
  const synonyms = SYNONYMS.find((names) => names.includes(name)) ?? [];
  // Helm's `global` is not the section of that name in a component, such as Prometheus's.
  const namesakes = pathsNamed(name, reader).filter((to) => to.join() !== 'global');

  const searches: (() => KeyPath[])[] = [
    () => (wrapsSections(parent, value, reader) ? [] : renamesOf(reader.name, path).filter(isRead).slice(0, 1)),
    () => (name.includes('.') && !isFileName(name) ? [[...parent, ...splitDotted(name, parent, reader)]] : []),
    () => siblings((sibling) => folded(sibling) === folded(name)),
    () => (wrapsSections(parent, value, reader) ? [] : atAnotherDepth(path, namesakes, reader)),
    () => siblings((sibling) => synonyms.includes(sibling)),
    () =>
      siblings((sibling) => isTypoOf(name, sibling) && !holdsSeveral(sibling)).filter(
        () => !reader.wasOrWillBeRead?.(path),
      ),
    () => (namesakes.length > 0 ? [] : inKubernetesSection(parent, name, reader)),
    () => synonyms.flatMap((synonym) => atAnotherDepth(path, pathsNamed(synonym, reader), reader)),
  ];
  for (const search of searches) {
    const found = search().filter(isRead);
    const fitting = found.filter((to) => fits(value, to, reader));
    const [only, another] = fitting;
    if (only && !another) {
      const overrides = overridesOf(only, reader);
      return overrides.length > 0 ? { possible: overrides } : { evident: only, possible: fitting };
    }
    const possible = fitting.length > 0 ? fitting : found.filter((to) => to.length === path.length);
    if (possible.length > 0) return { possible };
  }
  const possible = namesakes.filter(
    (to) => areAkin(to, path) && !leavesWorkload(path, to, reader) && isRead(to) && fits(value, to, reader),
  );
  const isTooCommon = possible.length > 3 || isBare(name);
  return { possible: isTooCommon ? [] : possible };
}

/** All that it holds are sections which the chart takes beside it: it is a level too many, whatever its name. */
function wrapsSections(parent: KeyPath, value: Value, reader: Reader): boolean {
  if (value.kind !== 'map' || value.entries.size === 0) return false;
  return [...value.entries].every(
    ([name, entry]) => entry.value.kind === 'map' && reader.keys.at([...parent, name, 'tolerations']),
  );
}

/** Whether one path is the other with some of its parents left out. */
function isWithin(shorter: KeyPath, longer: KeyPath): boolean {
  const parents = shorter.slice(0, -1);
  return (
    longer.slice(0, -1).reduce((met: number, step) => (step === parents[met] ? met + 1 : met), 0) === parents.length
  );
}

const areAkin = (a: KeyPath, b: KeyPath): boolean => isWithin(a, b) || isWithin(b, a);

/** What is typed for one set of pods is not meant for another. Only the chart's main one may stand for the whole. */
function leavesWorkload(path: KeyPath, to: KeyPath, reader: Reader): boolean {
  return path.slice(0, -1).some((_, at) => {
    const section = path.slice(0, at + 1);
    if (startsWithPath(to, section) || !reader.keys.at([...section, 'tolerations'])) return false;
    return !isPlainParent(path, at, reader.name) || !isWithin(to, path);
  });
}

/** `limits` beside `resources`. No template names the fields of a section that the chart passes on whole. */
function inKubernetesSection(parent: KeyPath, name: string, reader: Reader): KeyPath[] {
  // Any setting can be called `type` or `selector`.
  const isTelling = wordsOf(name).length > 1 || ['limits', 'requests'].includes(name);
  const sections = isTelling ? sectionsWith(name).map((section) => [...parent, section]) : [];
  return sections.filter((section) => reader.keys.at(section)?.open).map((section) => [...section, name]);
}

const pathsNamed = (name: string, reader: Reader): KeyPath[] => reader.keys.named(name).map((key) => key.path);

/** `a.b.c` as a YAML key is one key. Below a free-form map, such as annotations, the rest of it is one key too. */
function splitDotted(name: string, parent: KeyPath, reader: Reader): string[] {
  const steps = name.split(/(?<!\\)\./).map((step) => step.replaceAll('\\.', '.'));
  const isLabelMap = (length: number): boolean =>
    holdsOwnNames(steps[length - 1] ?? '') && reader.keys.reads([...parent, ...steps.slice(0, length)]);
  const depth = steps.findIndex((_, length) => isLabelMap(length));
  return depth < 0 ? steps : [...steps.slice(0, depth), steps.slice(depth).join('.')];
}

/** The namesakes that mean the same as the key typed. Several are a choice that we cannot make. */
function atAnotherDepth(path: KeyPath, namesakes: readonly KeyPath[], reader: Reader): KeyPath[] {
  const meaningOf = (steps: KeyPath): KeyPath =>
    steps.slice(0, -1).filter((_, at) => !isPlainParent(steps, at, reader.name));
  const name = String(path.at(-1));
  if (isBare(name) && meaningOf(path).length === 0) return [];
  const reachable = namesakes.filter((to) => !leavesWorkload(path, to, reader));
  const alike = reachable.filter((to) => formatPath(meaningOf(to)) === formatPath(meaningOf(path)));
  if (alike.length === 0) {
    const isOneSetting = namesakes.length === 1 && isDistinctive(name);
    return isOneSetting ? reachable.filter((to) => areAkin([...meaningOf(to), name], [...meaningOf(path), name])) : [];
  }

  // Dropping a parent needs no choice. Adding one does, when other components take the same key.
  const lifted = alike.filter((to) => isWithin(to, path));
  // Unless all that was typed, parent included, is the end of another key.
  const completed = namesakes.filter((to) => formatPath(to.slice(-path.length)) === formatPath(path));
  if (lifted.length > 0) return [...lifted, ...completed];
  const depth = Math.min(...alike.map((to) => to.length));
  return namesakes.filter((to) => to.length <= depth && (alike.includes(to) || isWithin(path, to)));
}

/** Whether the value has the shape that the key takes and, for a map, some of the keys. */
export function fits(value: Value, to: KeyPath, reader: Reader): boolean {
  if (value.kind === 'unknown') return true;
  const key = reader.keys.at(to);
  const shape = value.kind === 'map' || value.kind === 'list' ? value.kind : 'scalar';
  if (shape !== (shapeOf(key, reader) ?? shape)) return false;
  if (value.kind !== 'map' || value.entries.size === 0) return true;
  return [...value.entries.keys()].some((child) => belongs([...to, child], reader));
}

function shapeOf(key: ChartKey | undefined, reader: Reader): 'map' | 'list' | 'scalar' | undefined {
  if (key?.type) return key.type === 'map' || key.type === 'list' ? key.type : 'scalar';
  const hasNamedChildren = key && reader.keys.childrenOf(key.path).some(({ path }) => path.at(-1) !== '*');
  return hasNamedChildren ? 'map' : undefined;
}
