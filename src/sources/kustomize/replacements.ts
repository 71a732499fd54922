// `replacements` and `vars`, which copy a field of one object into others.
import { string, textOf, unknown, valueAt } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { isOversized } from '../../value/size.ts';
import { mapLeaves } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { makeUnknown, matchesSelector, type Resource } from './resource.ts';

const REPLACED = unknown('a Kustomize replacement sets it');
const MAX_PATH_STEPS = 200;

/** `spec.containers.[name=app].image`. Brackets also quote a key that has dots. */
const parsePath = (path: string): string[] => path.match(/\[[^\]]*\]|(?:\\\.|[^.])+/g) ?? [];

const toKey = (step: string): string => step.replace(/^\[(.*)\]$/, '$1').replaceAll('\\.', '.');

function selectsItem(step: string, item: Value, index: number): boolean {
  const [, key, text] = /^\[([^=]*)=(.*)\]$/.exec(step) ?? [];
  return key === undefined ? step === '*' || step === String(index) : textOf(key ? fieldAt(item, key) : item) === text;
}

const readPath = (body: Value, steps: readonly string[]): Value | undefined =>
  steps.reduce(
    (at: Value | undefined, step) =>
      at?.kind === 'list' ? at.items.find((item, index) => selectsItem(step, item, index)) : valueAt(at, [toKey(step)]),
    body,
  );

/** What is missing on the way is created, or else fails the build, so it becomes unknown. */
function writePath(at: Value | undefined, [step, ...rest]: readonly string[], write: (old: Value) => Value): Value {
  if (!at) return REPLACED;
  if (step === undefined) return write(at);
  if (at.kind === 'map') return writeInMap(at, [step, ...rest], write);
  if (at.kind !== 'list' || !at.items.some((item, index) => selectsItem(step, item, index))) return REPLACED;
  return {
    ...at,
    items: at.items.map((item, index) => (selectsItem(step, item, index) ? writePath(item, rest, write) : item)),
  };
}

function writeInMap(map: MapValue, [step = '', ...rest]: readonly string[], write: (old: Value) => Value): MapValue {
  const name = toKey(step);
  const entry = map.entries.get(name);
  const value = writePath(entry?.value, rest, write);
  return { ...map, entries: new Map(map.entries).set(name, { key: entry?.key ?? string(name), value }) };
}

export function applyReplacement(resources: readonly Resource[], replacement: Value): readonly Resource[] {
  if (replacement.kind !== 'map') return resources.map((each) => makeUnknown(each, 'a replacement cannot be read'));
  const source = fieldAt(replacement, 'source');
  const origin = source && resources.find((resource) => matchesSelector(resource, source));
  const sourcePath = textAt(source, 'fieldPath') ?? 'metadata.name';
  const lacksHash = origin?.needsHash && sourcePath === 'metadata.name';
  const found = origin && !lacksHash ? readPath(origin.body, parsePath(sourcePath)) : undefined;
  return itemsAt(replacement, 'targets').reduce((current: readonly Resource[], target) => {
    const isWhole = ![source, target].some((each) => fieldAt(each, 'options', 'delimiter'));
    // Kustomize converts the text to the type of the field that it replaces.
    const write = (old: Value): Value => (isWhole && found?.kind === old.kind ? found : REPLACED);
    const paths = itemsAt(target, 'fieldPaths').map((path) => parsePath(textOf(path) ?? '').slice(0, MAX_PATH_STEPS));
    return current.map((resource) => {
      const isSelected = matchesSelector(resource, fieldAt(target, 'select') ?? REPLACED);
      if (isSelected === false || itemsAt(target, 'reject').some((each) => matchesSelector(resource, each)))
        return resource;
      const body = (paths.length > 0 ? paths : [['metadata', 'name']]).reduce(
        (map, path) => writeInMap(map, path, isSelected ? write : () => REPLACED),
        resource.body,
      );
      return isOversized(body) ? makeUnknown(resource, 'a replacement makes it too large') : { ...resource, body };
    });
  }, resources);
}

/** Makes unknown each text that uses one of these variables as `$(NAME)`. */
export function hideVars(resource: Resource, names: readonly string[]): Resource {
  if (names.length === 0) return resource;
  const body = mapLeaves(resource.body, (leaf) =>
    names.some((name) => textOf(leaf)?.includes(`$(${name})`))
      ? unknown('it uses a Kustomize variable', { origin: leaf.origin })
      : leaf,
  );
  return body.kind === 'map' ? { ...resource, body } : resource;
}
