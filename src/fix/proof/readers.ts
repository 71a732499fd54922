import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { contains, overlaps, spanKey, type Range, type Span } from '../../text/span.ts';
import { cached } from '../cache.ts';
import { decline } from '../decline.ts';
import { overlapping } from '../ranges.ts';
import { hclOf, literalText, type HclDocument } from '../syntax/hcl.ts';
import { isHcl, sourceOf } from '../syntax/source.ts';
import { entriesNamed, type Container, type Entry } from '../syntax/tree.ts';
import { yamlOf } from '../syntax/yaml.ts';
import type { Candidate } from './candidate.ts';
import { referencesTo } from './references.ts';

/** Where a range stands among nested blocks, objects and lists. */
interface Slot {
  readonly entries: readonly Entry[];
  /** The last entry's name changes, or it goes. */
  readonly renamed?: boolean;
  /** It is a new entry inside the last. */
  readonly added?: boolean;
}

/**
 * Follows edited text through locals, variables and module inputs to the blocks that read it, and declines unless
 * those are the blocks that the fix is for.
 */
export function checkReaders(candidate: Candidate, snapshot: Snapshot): void {
  const readers = new Readers(candidate, snapshot);
  for (const edit of candidate.edits) readers.ofEdit(edit);
}

class Readers {
  readonly #snapshot: Snapshot;
  readonly #candidate: Candidate;
  readonly #roots: ReadonlySet<string>;
  readonly #addresses: readonly string[];
  readonly #anchors: ReadonlyMap<string, Span>;
  readonly #followed = new Set<string>();
  /** For each block, the member of it that reads the text. */
  readonly #members = new Map<Entry, Entry | undefined>();

  constructor(candidate: Candidate, snapshot: Snapshot) {
    const diagnoses = candidate.rounds[0] ?? [];
    const instances = diagnoses.flatMap((diagnosis) => diagnosis.instances);
    this.#snapshot = snapshot;
    this.#candidate = candidate;
    this.#roots = new Set(instances.map(({ root }) => root));
    this.#addresses = instances.map(({ address }) => `.${address.replace(/\[.*?\]/g, '')}.`);
    this.#anchors = new Map(diagnoses.flatMap(({ anchors }) => anchors.map((anchor) => [spanKey(anchor), anchor])));
  }

  ofEdit(edit: Span): void {
    const { file } = edit;
    const source = sourceOf(this.#snapshot, file);
    // A block may read two different edited values, but not one value twice.
    this.#members.clear();
    if (/\.tfvars(?:\.json)?$/.test(file)) {
      const json = isHcl(file) ? undefined : yamlOf(source);
      const top = json ? json.mapAt(source.text.indexOf('{')) : hclOf(source).top;
      const range = json ? { start: json.view.offsetOf(edit.start), end: json.view.offsetOf(edit.end) } : edit;
      for (const slot of slotsOf(top ?? decline('it is no map'), range)) {
        for (const root of this.#roots) this.#follow(root, 'var', pathOf(slot, 0), slot.renamed);
      }
    } else if (isHcl(file)) {
      const document = hclOf(source);
      for (const slot of slotsOf(document.top, edit)) this.#passOn(document, slot, posix.dirname(file));
    } else if (/\.(?:tf|tofu)\.json$/.test(file)) {
      const isOwn = [...this.#anchors.values()].some((anchor) => anchor.file === file && contains(anchor, edit));
      if (!isOwn) decline('what reads it cannot be told');
    } else {
      const folders = Array.from(this.#anchors.values(), (anchor) => posix.dirname(anchor.file));
      for (const folder of new Set([...this.#roots, ...folders])) this.#follow(folder, 'file', [file]);
    }
  }

  /** False if the slot is in a block that uses the value itself. */
  #passOn(document: HclDocument, slot: Slot, folder: string): boolean {
    const [top, member] = slot.entries;
    const block = top && document.nodeAt(top)?.block;
    const name = member?.key?.name;
    if (!block || name === undefined) return false;
    if (block.type.name === 'locals') this.#follow(folder, 'local', pathOf(slot, 1), slot.renamed);
    else if (block.type.name === 'variable' && name === 'default') {
      this.#follow(folder, 'var', [block.labels[0]?.name ?? '', ...pathOf(slot, 2)], slot.renamed);
    } else {
      const called = block.type.name === 'module' && name !== 'for_each' && this.#calledFolder(document, top, folder);
      if (!called) return false;
      this.#follow(called, 'var', pathOf(slot, 1), slot.renamed);
    }
    return true;
  }

  #calledFolder(document: HclDocument, call: Entry, folder: string): string | undefined {
    const value = call.child && entriesNamed(call.child, 'source')[0]?.value;
    const source = value && literalText(document.nodeAt(value)?.expression);
    const called = source && /^\.\.?\//.test(source) && this.#snapshot.resolve(posix.join(folder, source));
    return typeof called === 'string' ? called : undefined;
  }

  #follow(folder: string, kind: 'local' | 'var' | 'file', names: readonly string[], renamed = false): void {
    const path = [kind, ...names];
    const key = JSON.stringify([folder, path, renamed]);
    if (this.#followed.has(key)) return;
    this.#followed.add(key);
    for (const { document, node, path: read } of referencesTo(this.#snapshot, folder, path)) {
      if (renamed && read.length >= path.length) decline('something reads the key by its name');
      for (const { entries } of slotsOf(document.top, node)) {
        if (!this.#passOn(document, { entries }, folder)) this.#checkReader(document, entries, folder);
      }
    }
  }

  #checkReader(document: HclDocument, [top, member]: Slot['entries'], folder: string): void {
    const block = top && document.nodeAt(top)?.block;
    if (!block) decline('what reads it cannot be told');
    const type = block.type.name;
    if (type === 'output' && this.#roots.has(folder)) return;
    const leadsThere =
      type === 'module' && this.#addresses.some((address) => address.includes(`.module.${block.labels[0]?.name}.`));
    if (!leadsThere && !this.#anchors.has(spanKey({ ...block, file: document.source.file })))
      decline('another block reads it');
    const isOnlyUse = cached(this.#members, top, () => member) === member;
    if (!isOnlyUse && this.#candidate.reach !== 'keys') decline('the block reads it for something else too');
  }
}

/** The names of a slot's entries from some depth on, as far as they are written out. */
function pathOf({ entries, added }: Slot, depth: number): string[] {
  const names = entries.slice(depth).map(({ key, index }) => (key ? key.name : String(index)));
  const known = names.slice(0, names.includes(undefined) ? names.indexOf(undefined) : undefined).map(String);
  // No reference names a key that is not there yet.
  return added && known.length === names.length ? [...known, '\0'] : known;
}

function slotsOf(container: Container, range: Range, above: readonly Entry[] = []): Slot[] {
  const around = overlapping(container.entries, { start: range.start - 1, end: range.end + 1 });
  const holder = around.find((entry) => contains(entry.value ?? entry.child ?? entry, range));
  if (holder) {
    const { child } = holder;
    const entries = [...above, holder];
    return child && child.start < range.start && range.end < child.end ? slotsOf(child, range, entries) : [{ entries }];
  }
  const touched = around.filter((entry) => entry.start <= range.end && range.start <= entry.end);
  const renamed = touched.map((entry) => ({
    entries: [...above, entry],
    renamed: overlaps(entry.key ?? entry, range),
  }));
  return renamed.length > 0 ? renamed : [{ entries: above, added: true }];
}
