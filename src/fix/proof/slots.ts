import { contains, overlaps, type Range } from '../../text/span.ts';
import { unlessDeclined } from '../decline.ts';
import { overlapping } from '../ranges.ts';
import type { HclDocument } from '../syntax/hcl.ts';
import type { Source } from '../syntax/source.ts';
import type { Container, Entry } from '../syntax/tree.ts';
import { yamlOf } from '../syntax/yaml.ts';
import { SOME_KEY, WHOLE, type Carrier, type Held } from './flow.ts';

/** No reference names a key that is not there yet. */
const NEW_KEY = '\0new';

/** Where a range stands among nested blocks, objects and lists. */
interface Slot {
  readonly entries: readonly Entry[];
  /** The last entry's name changes, or it goes. */
  readonly renamed?: boolean;
  /** It is a new entry inside the last. */
  readonly added?: boolean;
}

/** The innermost expressions or attributes that an edit to an HCL file changes. */
export function editedInHcl(document: HclDocument, edit: Range): Carrier[] {
  const around = document.nodeAround(edit);
  const list = around?.container;
  if (around?.expression && !(list && list.start < edit.start && edit.end < list.end)) {
    return [{ node: around, held: WHOLE }];
  }
  if (around?.expression && list) return slotsOf(list, edit).map((slot) => ({ node: around, held: heldIn(slot) }));
  // What is left is a key with its value, or several members of a body.
  const object = around?.parent?.expression && around.parent;
  if (object?.container) return slotsOf(object.container, edit).map((slot) => ({ node: object, held: heldIn(slot) }));
  return slotsOf(document.top, edit).flatMap(({ entries }) => {
    const last = entries.at(-1);
    const node = last?.value && document.nodeAt(last);
    return node ? [{ node, held: WHOLE }] : [];
  });
}

/** Where an edit lies in the data of a YAML or JSON file. */
export function editedInData(source: Source, edit: Range): Held[] {
  const document = unlessDeclined(() => yamlOf(source));
  // A template's keys are not known until it is rendered.
  if (!document?.top || document.view.tags.length > 0) return [WHOLE];
  const range = { start: document.view.offsetOf(edit.start), end: document.view.offsetOf(edit.end) };
  return slotsOf(document.top, range).map(heldIn);
}

function heldIn({ entries, renamed, added }: Slot): Held {
  const path = entries.map(({ key, index }) => (key ? (key.name ?? SOME_KEY) : index));
  // The items after one that comes or goes get other indexes.
  if (renamed && !entries.at(-1)?.key) return { path: path.slice(0, -1) };
  return added ? { path: [...path, NEW_KEY], keyChanges: true } : { path, keyChanges: renamed };
}

function slotsOf(container: Container, range: Range, above: readonly Entry[] = []): Slot[] {
  const around = overlapping(container.entries, { start: range.start - 1, end: range.end + 1 });
  const holder = around.find((entry) => contains(entry.value ?? entry.child ?? entry, range));
  if (holder) {
    const { child } = holder;
    const entries = [...above, holder];
    const isInside = child && (child.kind === 'indented' || (child.start < range.start && range.end < child.end));
    return isInside ? slotsOf(child, range, entries) : [{ entries }];
  }
  const touched = around.filter((entry) => entry.start <= range.end && range.start <= entry.end);
  const renamed = touched.map((entry) => ({
    entries: [...above, entry],
    renamed: overlaps(entry.key ?? entry, range),
  }));
  if (container.kind === 'list' && renamed.length === 0) return [{ entries: above }];
  return renamed.length > 0 ? renamed : [{ entries: above, added: true }];
}
