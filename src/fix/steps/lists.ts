import type { FixStepOfKind } from '../../findings/intent.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { findOverlapping } from '../ranges.ts';
import { printPair, detectStyle, printEntryValue } from '../syntax/items.ts';
import { detectLayout } from '../syntax/layout.ts';
import { indentationAt, startsLine } from '../syntax/lines.ts';
import { findMemberAt } from './members.ts';

export function addItems(draft: EditDraft, { member, items }: FixStepOfKind<'add-items'>): void {
  const list = findMemberAt(draft, member).child;
  if (list?.kind !== 'list')
    decline('the list is computed by an expression, so there are no brackets to add an item to');
  draft.insert(
    list,
    items.map((item) => ({ text: printEntryValue(item, detectStyle(list)) })),
  );
}

/** The comments inside the list move above its attribute. */
export function replaceList(draft: EditDraft, { member, value }: FixStepOfKind<'replace-list'>): void {
  const entry = findMemberAt(draft, member);
  const { container, child: list, key, start } = entry;
  if (list?.kind !== 'list' || !key?.name)
    decline('the list is computed by an expression, so its items cannot be replaced');
  // A block on one line is written again as a whole, with what other steps add to it.
  if (detectLayout(container) === 'inline') {
    draft.remove(entry);
    return draft.insert(container, [printPair(key.name, value, detectStyle(container))], entry.index);
  }
  const { document } = container;
  const comments = findOverlapping(document.comments, list).map((comment) =>
    document.text.slice(comment.start, comment.end).trimEnd().replaceAll('\r\n', '\n'),
  );
  if (comments.length > 0) {
    if (!startsLine(document.text, start)) decline('a comment inside the list would be lost');
    const margin = indentationAt(document.text, start);
    draft.replace(document, { start, end: start }, comments.map((comment) => `${comment}\n${margin}`).join(''));
  }
  draft.replace(document, list, printEntryValue(value, detectStyle(container)));
}
