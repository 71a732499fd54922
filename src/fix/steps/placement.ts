import { decline } from '../decline.ts';
import { overlapping } from '../ranges.ts';
import { HclDocument, outermost } from '../syntax/hcl.ts';
import { linesOf } from '../syntax/layout.ts';
import { startsLine } from '../syntax/lines.ts';
import type { Container, Entry } from '../syntax/tree.ts';

/** Declines unless what an entry refers to means the same in the container. */
export function checkReach(entry: Entry, container: Container): void {
  const { document } = container;
  if (entry.container.document !== document)
    decline('the key and its destination are written in different files or strings');
  if (!(document instanceof HclDocument)) return;
  const [from, to] = [entry, container].map((range) => outermost(document.nodeAround(range)));
  if (from !== to && from?.block?.type.name !== 'locals')
    decline('the destination is in another block, where the references in the value could mean something else');
}

/** The index to insert at: near to where the first of the sources stood, so that the fewest lines change. */
export function placeFor(container: Container, sources: readonly Entry[], gone: ReadonlySet<Entry>): number {
  const { document, holder } = container;
  const [first] = sources;
  const wanted = first ? sources.map(({ start }) => start) : [holder?.start ?? container.start];
  const hasCommas = container.kind !== 'indented' && document.language !== 'hcl';
  if (hasCommas && overlapping(document.fixed, container).length > 0)
    decline('a template directive decides which entries exist, so the commas between them could come out wrong');
  // A new key at the top of a template must not fall under the directive that its first key is in.
  const scopes =
    first || holder || document.language === 'hcl' ? wanted.map((at) => document.scopeAt(at)) : [undefined];
  const fits = (index: number): boolean => {
    const scope = document.scopeAt(offsetOf(container, index, gone));
    return scopes.every((other) => other === scope);
  };
  return (
    placesToTry(container, first, gone).find(fits) ??
    decline(
      'the key and its destination are under different conditions or loops, so the edit would change when the value applies',
    )
  );
}

function placesToTry(container: Container, source: Entry | undefined, gone: ReadonlySet<Entry>): number[] {
  const { entries, document } = container;
  const followsDash = container.kind === 'indented' && !startsLine(document.text, container.start);
  const isOpen = (index: number): boolean => index > 0 || !followsDash;
  let anchor = source;
  while (anchor && anchor.container !== container) anchor = anchor.container.holder;
  if (!source || !anchor)
    return (source && source.start < container.start ? [0, entries.length] : [entries.length, 0]).filter(isOpen);
  if (gone.has(anchor)) return [anchor.index];
  const around = [anchor.index, anchor.index + 1].filter(isOpen);
  return source.index === 0 || source.start - anchor.start < anchor.end - source.end ? around : around.toReversed();
}

/** Where text that is inserted at this index ends up. */
function offsetOf({ kind, entries, start }: Container, index: number, gone: ReadonlySet<Entry>): number {
  if (kind !== 'indented') return start + 1;
  let at = index;
  for (let entry = entries[at - 1]; entry && gone.has(entry); entry = entries[at - 1]) at--;
  const [previous, next] = [entries[at - 1], entries[at]];
  return previous && !(next && gone.has(next)) ? linesOf(previous).end : (next?.start ?? start);
}
