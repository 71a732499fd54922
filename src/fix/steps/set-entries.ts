import type { ValueToWrite } from '../../findings/intent.ts';
import type { SetEntry } from '../../helm/values/types.ts';
import { isList } from '../../value/plain.ts';
import { FlatText } from '../../value/strings.ts';
import type { KeyPath, Plain } from '../../value/value.ts';
import { decline, unlessDeclined } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { ancestry } from '../syntax/hcl.ts';
import { findEntryByKeyOrigin, requireNodeAt } from '../syntax/locate.ts';
import { replaceText } from './text.ts';

/** A `set` entry to write. */
export interface NewSetEntry {
  readonly name: string;
  readonly value: ValueToWrite;
  /** Without `type = "string"`, Helm would read the value as a number, a boolean or null. */
  readonly isString?: boolean;
}

const formatSetName = (path: KeyPath): string =>
  path
    .map((step, at) =>
      typeof step === 'number' ? `[${step}]` : `${at > 0 ? '.' : ''}${step.replace(/[\\.,=[]/g, '\\$&')}`,
    )
    .join('');

/** A bare comma in the value can set a path too, and a name can have needless escapes. */
function checkNameMatchesPath({ name }: SetEntry, path: KeyPath): void {
  const { text } = new FlatText(name);
  const expectedName = formatSetName(path);
  if (!text.startsWith(expectedName) || !/^(?:$|[.[])/.test(text.slice(expectedName.length)))
    decline(
      'the key comes from a comma in the value or from unusual escapes, not plainly from the `name` of the `set` entry',
    );
}

/** Changes only the segments that differ: the others may be typed elsewhere, such as in the map that a loop reads. */
export function renameSet(draft: EditDraft, entry: SetEntry, from: KeyPath, to: KeyPath): void {
  checkNameMatchesPath(entry, from);
  const [old = [], next = []] = [from, to].map((path) => formatSetName(path).split(/(?=[.[])|(?<=\.)/));
  const most = Math.min(old.length, next.length);
  let tail = 0;
  while (tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  let head = 0;
  while (head + tail < most && old[head] === next[head]) head++;
  const start = old.slice(0, head).join('').length;
  const end = old.slice(0, old.length - tail).join('').length;
  replaceText(draft, entry.name, start, end, next.slice(head, next.length - tail).join(''));
}

/** Removes the block or the list item; for an entry that a loop makes, the item that it is made from. */
export function removeSet(draft: EditDraft, entry: SetEntry, path: KeyPath): void {
  checkNameMatchesPath(entry, path);
  const node = requireNodeAt(draft.snapshot, entry.span);
  const isLooped = [...ancestry(node)].some(
    ({ block, expression }) => block?.type.name === 'dynamic' || expression?.kind === 'for',
  );
  if (!isLooped)
    return draft.remove(
      node.entry ?? decline('the `set` entry is not a block or a list item that can be removed on its own'),
    );

  const { name } = entry;
  const { origin } = name;
  if (name.kind !== 'string' || !origin) decline('the name of the `set` entry is computed by an expression');
  // Either `{ name = "a", value = 1 }` in a list, or `"a" = 1` in a map.
  const pair = unlessDeclined(() => requireNodeAt(draft.snapshot, origin).parent?.entry);
  const holder =
    pair?.container.kind === 'object' && pair.value?.start === origin.start ? pair.container.parentEntry : undefined;
  draft.remove(
    holder && pair?.key?.name === 'name' ? holder : findEntryByKeyOrigin(draft.snapshot, origin, name.value),
  );
}

/** One entry for each scalar. */
export function buildSetEntries(path: KeyPath, value: ValueToWrite): NewSetEntry[] {
  return 'expression' in value ? [{ name: formatSetName(path), value }] : flattenToSetEntries(path, value.data);
}

function flattenToSetEntries(path: KeyPath, data: Plain): NewSetEntry[] {
  const name = formatSetName(path);
  if (typeof data === 'string') {
    const isString = /^(?:true|false|null|0|[1-9]\d*|[-+]\d+)$/i.test(data);
    return [{ name, value: { data: data.replace(/[\\,]|^\{/g, '\\$&') }, isString }];
  }
  if (typeof data === 'number' && !Number.isSafeInteger(data))
    decline('a `set` entry cannot hold a number with a fraction');
  if (data === null || typeof data !== 'object') return [{ name, value: { data: String(data) } }];
  const children = isList(data) ? [...data.entries()] : Object.entries(data);
  if (children.length === 0) decline('a `set` entry cannot hold an empty list or map');
  return children.flatMap(([step, child]) => flattenToSetEntries([...path, step], child));
}
