// Moving a YAML key to another depth shifts its lines, but not the further lines that an interpolation in it yields.
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import type { Range } from '../../../text/span.ts';
import { toPlain } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { decline } from '../../decline.ts';
import { findOverlapping } from '../../ranges.ts';
import { detectStyle } from '../../syntax/items.ts';
import { entryExtent, entryIndentation } from '../../syntax/layout.ts';
import { lineStart } from '../../syntax/lines.ts';
import type { EntryContainer, DocumentEntry } from '../../syntax/tree.ts';
import { YamlDocument } from '../../syntax/yaml.ts';
import type { Destination } from '../keys.ts';
import { analyseLineBreaks } from './line-breaks.ts';

/** Declines unless the interpolations in an entry mean the same at its destination. `value` is what it holds today. */
export function checkInterpolations(
  snapshot: Snapshot,
  entry: DocumentEntry,
  value: Value | undefined,
  destination: Destination,
): void {
  const { document } = entry.container;
  if (!(document instanceof YamlDocument)) return;
  const from = keyColumn(entry.container, 0);
  const to = keyColumn(destination.container, destination.names.length - 1);
  if (from === to) return;
  const movesLeft = from !== undefined && to !== undefined && to < from;

  for (const tag of findOverlapping(document.view.tags, entryExtent(entry))) {
    if (tag.role !== 'scalar' || !tag.part || isPlainText(document, tag, value)) continue;
    const breaks = analyseLineBreaks(snapshot, document.file, tag.part, tag.loops ?? []);
    if (breaks === 'never' || (breaks === 'unknown' && survivesShift(document, tag, movesLeft))) continue;
    decline('an interpolation in the value may produce several lines, which would not be re-indented with the key');
  }
}

/** The column of a key that lies this many levels below a map. Undefined inside braces, where columns mean nothing. */
function keyColumn(container: EntryContainer, depth: number): number | undefined {
  if (detectStyle(container).kind !== 'indented') return undefined;
  // An empty `{}` is opened up when it gets an entry.
  if (container.kind !== 'indented')
    return container.parentEntry && keyColumn(container.parentEntry.container, depth + 1);
  return entryIndentation(container).length + depth * container.document.indentUnit.length;
}

/** In a file that `file()` reads, `${x}` is only text, and so it is still there in the value. */
function isPlainText(document: YamlDocument, { start, end }: Range, value: Value | undefined): boolean {
  const written = JSON.stringify(document.withTags(document.text.slice(start, end))).slice(1, -1);
  return JSON.stringify((value && toPlain(value)) ?? null).includes(written);
}

/** Whether the place of an interpolation makes its indentation harmless, whatever string it is given. */
function survivesShift(document: YamlDocument, tag: Range, movesLeft: boolean): boolean {
  const { text } = document;
  const scalar = document.scalarAround(tag.start);
  // It is in a comment, where a second line would break the document already.
  if (!scalar) return true;
  // Quotes and brackets fold their lines, however those are indented.
  if (scalar.flow || scalar.node.type?.startsWith('QUOTE')) return true;
  const written = text.slice(scalar.start, scalar.end);
  if (scalar.node.type !== 'PLAIN' || written.includes('\n')) return false;
  // A key, or a part of a word such as `${env}-logs` or `logs-${env}`, is no place for a block of YAML.
  if (
    scalar.keyedEntry ||
    /^[-./:@_]/.test(text.slice(tag.end, scalar.end)) ||
    /[-./:@_=]$/.test(text.slice(scalar.start, tag.start))
  )
    return true;
  // After `key: `, lines that were indented enough for the key are still so when the key moves left.
  return movesLeft && /:[ \t]+$/.test(text.slice(lineStart(text, scalar.start), scalar.start));
}
