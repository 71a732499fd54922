import type { FixStepOfKind, ValueToWrite } from '../../findings/intent.ts';
import { indent } from '../../hcl/print.ts';
import { code } from '../../text/prose.ts';
import type { Range, Span } from '../../text/span.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { findOverlapping } from '../ranges.ts';
import { printEntryKey, printPair, detectStyle, printEntryValue } from '../syntax/items.ts';
import { indentationAt } from '../syntax/lines.ts';
import { requireNodeAt } from '../syntax/locate.ts';
import { entriesNamed, type EntryContainer, type EditableDocument, type DocumentEntry } from '../syntax/tree.ts';
import { renameInIgnoreChanges } from './ignore-changes.ts';

/** By custom these come last in a block. */
export const isMetaArgument = ({ key }: DocumentEntry): boolean =>
  key?.name === 'depends_on' || key?.name === 'lifecycle';

export function findContainerAt(draft: EditDraft, span: Span): EntryContainer {
  const { container } = requireNodeAt(draft.snapshot, span);
  return container && container.kind !== 'list'
    ? container
    : decline('the settings are computed by an expression, not written out as a block or an object');
}

export const findMemberAt = (draft: EditDraft, span: Span): DocumentEntry =>
  requireNodeAt(draft.snapshot, span).entry ??
  decline('the setting is not written out as an attribute, a block or an item of its own');

export function setAttribute(draft: EditDraft, { block, name, value }: FixStepOfKind<'set-attribute'>): void {
  const container = findContainerAt(draft, block);
  const existing = entriesNamed(container, name).at(-1);
  if (!existing) return addAttribute(draft, container, name, value);
  replaceExpression(
    draft,
    container.document,
    existing.value ?? decline(`${code(name)} is written as a block, where an attribute is needed`),
    printEntryValue(value, detectStyle(container)),
  );
}

/** After the last of the attributes that come before any nested block. */
export function addAttribute(draft: EditDraft, container: EntryContainer, name: string, value: ValueToWrite): void {
  const { entries, kind } = container;
  const stop = kind === 'body' ? entries.findIndex((entry) => !entry.value || isMetaArgument(entry)) : -1;
  const item = printPair(name, value, detectStyle(container));
  const apart = kind === 'body' && item.text.includes('\n');
  draft.insert(container, [{ ...item, needsBlankLines: apart }], stop < 0 ? entries.length : stop);
}

export function replaceExpression(draft: EditDraft, document: EditableDocument, old: Range, text: string): void {
  if (findOverlapping(document.comments, old).length > 0)
    decline('a comment inside the value to replace would be lost');
  draft.replace(document, old, indent(text, indentationAt(document.text, old.start)).trimStart());
}

export function renameMember(draft: EditDraft, { member, name }: FixStepOfKind<'rename-member'>): void {
  const { container, key, value } = findMemberAt(draft, member);
  const { document } = container;
  if (key?.name === undefined || (!value && key.name === 'dynamic'))
    decline('the setting has a computed name or is a `dynamic` block, so it cannot simply be renamed');
  if (value && entriesNamed(container, name).length > 0) decline(`${code(name)} is already set`);
  draft.replace(document, key, printEntryKey(name, detectStyle(container), document.text.slice(key.start, key.end)));
  renameInIgnoreChanges(draft, container, key.name, [name]);
}

export function removeMember(draft: EditDraft, { member }: FixStepOfKind<'remove-member'>): void {
  const entry = findMemberAt(draft, member);
  if (entry.key?.name) renameInIgnoreChanges(draft, entry.container, entry.key.name, []);
  draft.remove(entry);
}
