import type { StepOf, Written } from '../../findings/intent.ts';
import { indent } from '../../hcl/print.ts';
import { code } from '../../text/prose.ts';
import type { Range, Span } from '../../text/span.ts';
import { decline } from '../decline.ts';
import type { Draft } from '../draft.ts';
import { overlapping } from '../ranges.ts';
import { keyText, pairItem, styleOf, valueText } from '../syntax/items.ts';
import { indentationAt } from '../syntax/lines.ts';
import { nodeAt } from '../syntax/locate.ts';
import { entriesNamed, type Container, type Document, type Entry } from '../syntax/tree.ts';
import { renameIgnored } from './ignore-changes.ts';

/** By custom these come last in a block. */
export const isMetaArgument = ({ key }: Entry): boolean => key?.name === 'depends_on' || key?.name === 'lifecycle';

export function containerAt(draft: Draft, span: Span): Container {
  const { container } = nodeAt(draft.snapshot, span);
  return container && container.kind !== 'list'
    ? container
    : decline('the settings are computed by an expression, not written out as a block or an object');
}

export const memberAt = (draft: Draft, span: Span): Entry =>
  nodeAt(draft.snapshot, span).entry ??
  decline('the setting is not written out as an attribute, a block or an item of its own');

export function setAttribute(draft: Draft, { block, name, value }: StepOf<'set-attribute'>): void {
  const container = containerAt(draft, block);
  const existing = entriesNamed(container, name).at(-1);
  if (!existing) return addAttribute(draft, container, name, value);
  replaceExpression(
    draft,
    container.document,
    existing.value ?? decline(`${code(name)} is written as a block, where an attribute is needed`),
    valueText(value, styleOf(container)),
  );
}

/** After the last of the attributes that come before any nested block. */
export function addAttribute(draft: Draft, container: Container, name: string, value: Written): void {
  const { entries, kind } = container;
  const stop = kind === 'body' ? entries.findIndex((entry) => !entry.value || isMetaArgument(entry)) : -1;
  const item = pairItem(name, value, styleOf(container));
  const apart = kind === 'body' && item.text.includes('\n');
  draft.insert(container, [{ ...item, apart }], stop < 0 ? entries.length : stop);
}

export function replaceExpression(draft: Draft, document: Document, old: Range, text: string): void {
  if (overlapping(document.comments, old).length > 0) decline('a comment inside the value to replace would be lost');
  draft.replace(document, old, indent(text, indentationAt(document.text, old.start)).trimStart());
}

export function renameMember(draft: Draft, { member, name }: StepOf<'rename-member'>): void {
  const { container, key, value } = memberAt(draft, member);
  const { document } = container;
  if (key?.name === undefined || (!value && key.name === 'dynamic'))
    decline('the setting has a computed name or is a `dynamic` block, so it cannot simply be renamed');
  if (value && entriesNamed(container, name).length > 0) decline(`${code(name)} is already set`);
  draft.replace(document, key, keyText(name, styleOf(container), document.text.slice(key.start, key.end)));
  renameIgnored(draft, container, key.name, [name]);
}

export function removeMember(draft: Draft, { member }: StepOf<'remove-member'>): void {
  const entry = memberAt(draft, member);
  if (entry.key?.name) renameIgnored(draft, entry.container, entry.key.name, []);
  draft.remove(entry);
}
