import { contains, overlaps, type Range } from '../../text/span.ts';
import { unlessDeclined } from '../decline.ts';
import { findOverlapping } from '../ranges.ts';
import type { HclDocument } from '../syntax/hcl.ts';
import type { SourceText } from '../syntax/source.ts';
import type { EntryContainer, DocumentEntry } from '../syntax/tree.ts';
import { requireYamlDocument } from '../syntax/yaml.ts';
import { SOME_KEY, WHOLE_VALUE, type TaintedNode, type TaintPath } from './taint.ts';

/** No reference names a key that is not there yet. */
const NEW_KEY = '\0new';

/** Where a range stands among nested blocks, objects and lists. */
interface EditPosition {
  readonly entries: readonly DocumentEntry[];
  /** The last entry's name changes, or it goes. */
  readonly renamed?: boolean;
  /** It is a new entry inside the last. */
  readonly added?: boolean;
}

/** The innermost expressions or attributes that an edit to an HCL file changes. */
export function findTaintInHcl(document: HclDocument, edit: Range): TaintedNode[] {
  const around = document.nodeAround(edit);
  const list = around?.container;
  if (around?.expression && !(list && list.start < edit.start && edit.end < list.end)) {
    return [{ node: around, taint: WHOLE_VALUE }];
  }
  if (around?.expression && list)
    return findEditPositions(list, edit).map((position) => ({ node: around, taint: toTaintPath(position) }));
  // What is left is a key with its value, or several members of a body.
  const object = around?.parent?.expression && around.parent;
  if (object?.container)
    return findEditPositions(object.container, edit).map((position) => ({
      node: object,
      taint: toTaintPath(position),
    }));
  return findEditPositions(document.top, edit).flatMap(({ entries }) => {
    const last = entries.at(-1);
    const node = last?.value && document.nodeAt(last);
    return node ? [{ node, taint: WHOLE_VALUE }] : [];
  });
}

/** Where an edit lies in the data of a YAML or JSON file. */
export function findTaintInData(source: SourceText, edit: Range): TaintPath[] {
  const document = unlessDeclined(() => requireYamlDocument(source));
  // A template's keys are not known until it is rendered.
  if (!document?.top || document.view.tags.length > 0) return [WHOLE_VALUE];
  const range = { start: document.view.toViewOffset(edit.start), end: document.view.toViewOffset(edit.end) };
  return findEditPositions(document.top, range).map(toTaintPath);
}

function toTaintPath({ entries, renamed, added }: EditPosition): TaintPath {
  const path = entries.map(({ key, index }) => (key ? (key.name ?? SOME_KEY) : index));
  // The items after one that comes or goes get other indexes.
  if (renamed && !entries.at(-1)?.key) return { path: path.slice(0, -1) };
  return added ? { path: [...path, NEW_KEY], keyChanges: true } : { path, keyChanges: renamed };
}

function findEditPositions(
  container: EntryContainer,
  range: Range,
  above: readonly DocumentEntry[] = [],
): EditPosition[] {
  const around = findOverlapping(container.entries, { start: range.start - 1, end: range.end + 1 });
  const holder = around.find((entry) => contains(entry.value ?? entry.child ?? entry, range));
  if (holder) {
    const { child } = holder;
    const entries = [...above, holder];
    const isInside = child && (child.kind === 'indented' || (child.start < range.start && range.end < child.end));
    return isInside ? findEditPositions(child, range, entries) : [{ entries }];
  }
  const touched = around.filter((entry) => entry.start <= range.end && range.start <= entry.end);
  const renamed = touched.map((entry) => ({
    entries: [...above, entry],
    renamed: overlaps(entry.key ?? entry, range),
  }));
  if (container.kind === 'list' && renamed.length === 0) return [{ entries: above }];
  return renamed.length > 0 ? renamed : [{ entries: above, added: true }];
}
