import { decline } from '../decline.ts';
import { findOverlapping } from '../ranges.ts';
import { HclDocument, findTopLevelNode } from '../syntax/hcl.ts';
import { entryLineRange } from '../syntax/layout.ts';
import { startsLine } from '../syntax/lines.ts';
import type { EntryContainer, DocumentEntry } from '../syntax/tree.ts';

/** Declines unless what an entry refers to means the same in the container. */
export function checkReferencesStayValid(entry: DocumentEntry, container: EntryContainer): void {
  const { document } = container;
  if (entry.container.document !== document)
    decline('the key and its destination are written in different files or strings');
  if (!(document instanceof HclDocument)) return;
  const [from, to] = [entry, container].map((range) => findTopLevelNode(document.nodeAround(range)));
  if (from !== to && from?.block?.type.name !== 'locals')
    decline('the destination is in another block, where the references in the value could mean something else');
}

/** The index to insert at: near to where the first of the sources stood, so that the fewest lines change. */
export function chooseInsertionIndex(
  container: EntryContainer,
  sources: readonly DocumentEntry[],
  gone: ReadonlySet<DocumentEntry>,
): number {
  const { document, parentEntry: holder } = container;
  const [first] = sources;
  const wanted = first ? sources.map(({ start }) => start) : [holder?.start ?? container.start];
  const hasCommas = container.kind !== 'indented' && document.language !== 'hcl';
  if (hasCommas && findOverlapping(document.fixed, container).length > 0)
    decline('a template directive decides which entries exist, so the commas between them could come out wrong');
  // A new key at the top of a template must not fall under the directive that its first key is in.
  const scopes =
    first || holder || document.language === 'hcl' ? wanted.map((at) => document.scopeAt(at)) : [undefined];
  const fits = (index: number): boolean => {
    const scope = document.scopeAt(insertionOffset(container, index, gone));
    return scopes.every((other) => other === scope);
  };
  return (
    listInsertionCandidates(container, first, gone).find(fits) ??
    decline(
      'the key and its destination are under different conditions or loops, so the edit would change when the value applies',
    )
  );
}

function listInsertionCandidates(
  container: EntryContainer,
  source: DocumentEntry | undefined,
  gone: ReadonlySet<DocumentEntry>,
): number[] {
  const { entries, document } = container;
  const followsDash = container.kind === 'indented' && !startsLine(document.text, container.start);
  const isOpen = (index: number): boolean => index > 0 || !followsDash;
  let anchor = source;
  while (anchor && anchor.container !== container) anchor = anchor.container.parentEntry;
  if (!source || !anchor)
    return (source && source.start < container.start ? [0, entries.length] : [entries.length, 0]).filter(isOpen);
  if (gone.has(anchor)) return [anchor.index];
  const around = [anchor.index, anchor.index + 1].filter(isOpen);
  return source.index === 0 || source.start - anchor.start < anchor.end - source.end ? around : around.toReversed();
}

/** Where text that is inserted at this index ends up. */
function insertionOffset(
  { kind, entries, start }: EntryContainer,
  index: number,
  gone: ReadonlySet<DocumentEntry>,
): number {
  if (kind !== 'indented') return start + 1;
  let at = index;
  for (let entry = entries[at - 1]; entry && gone.has(entry); entry = entries[at - 1]) at--;
  const [previous, next] = [entries[at - 1], entries[at]];
  return previous && !(next && gone.has(next)) ? entryLineRange(previous).end : (next?.start ?? start);
}
