import type { StepOf } from '../../findings/intent.ts';
import { decline } from '../decline.ts';
import type { Draft } from '../draft.ts';
import { overlapping } from '../ranges.ts';
import { pairItem, styleOf, valueText } from '../syntax/items.ts';
import { layoutOf } from '../syntax/layout.ts';
import { indentationAt, startsLine } from '../syntax/lines.ts';
import { memberAt } from './members.ts';

export function addItems(draft: Draft, { member, items }: StepOf<'add-items'>): void {
  const list = memberAt(draft, member).child;
  if (list?.kind !== 'list')
    decline('the list is computed by an expression, so there are no brackets to add an item to');
  draft.insert(
    list,
    items.map((item) => ({ text: valueText(item, styleOf(list)) })),
  );
}

/** The comments inside the list move above its attribute. */
export function replaceList(draft: Draft, { member, value }: StepOf<'replace-list'>): void {
  const entry = memberAt(draft, member);
  const { container, child: list, key, start } = entry;
  if (list?.kind !== 'list' || !key?.name)
    decline('the list is computed by an expression, so its items cannot be replaced');
  // A block on one line is written again as a whole, with what other steps add to it.
  if (layoutOf(container) === 'inline') {
    draft.remove(entry);
    return draft.insert(container, [pairItem(key.name, value, styleOf(container))], entry.index);
  }
  const { document } = container;
  const comments = overlapping(document.comments, list).map((comment) =>
    document.text.slice(comment.start, comment.end).trimEnd().replaceAll('\r\n', '\n'),
  );
  if (comments.length > 0) {
    if (!startsLine(document.text, start)) decline('a comment inside the list would be lost');
    const margin = indentationAt(document.text, start);
    draft.replace(document, { start, end: start }, comments.map((comment) => `${comment}\n${margin}`).join(''));
  }
  draft.replace(document, list, valueText(value, styleOf(container)));
}
