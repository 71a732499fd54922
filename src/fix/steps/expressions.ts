import type { FixStepOfKind } from '../../findings/intent.ts';
import type { Expression } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { ancestry, HclDocument } from '../syntax/hcl.ts';
import { printEntryKey, detectStyle } from '../syntax/items.ts';
import { findEntryByKeyOrigin, hclDocumentAt, requireNodeAt } from '../syntax/locate.ts';
import { entriesNamed } from '../syntax/tree.ts';
import { renameInIgnoreChanges } from './ignore-changes.ts';

type Scalar = FixStepOfKind<'convert-value'>['to'];

const LITERAL_PATTERNS = { number: /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/, bool: /^(?:true|false)$/ };

export function convertValue(draft: EditDraft, { key, to }: FixStepOfKind<'convert-value'>): void {
  const { container, value } = findEntryByKeyOrigin(draft.snapshot, key.origin, key.value);
  if (!value) decline('the key names a block, so there is no value to convert');
  const { document } = container;
  const typed = document.text.slice(value.start, value.end);
  if (typed.includes('\n')) decline('the value to convert spans several lines');
  if (document instanceof HclDocument) {
    const node = document.nodeAt(value);
    return draft.replace(document, value, convertHclExpression(node?.expression, typed, to));
  }
  // Only the quotes are touched, so that what a template puts between them stays as it is.
  const [first, last] = [value.start, value.end - 1];
  if (to === 'string') {
    if (/^[!&*]/.test(typed)) decline('the value has a YAML tag, anchor or alias, which quotes would turn into text');
    draft.replace(document, { start: first, end: first }, '"');
    draft.replace(document, { start: value.end, end: value.end }, '"');
  } else {
    if (!/^(["']).+\1$/.test(typed)) decline('the value has no quotes that could be removed to change its type');
    for (const quote of [first, last]) draft.replace(document, { start: quote, end: quote + 1 }, '');
  }
}

function convertHclExpression(expression: Expression | undefined, typed: string, to: Scalar): string {
  const text = literalText(expression);
  if (to === 'string') return expression?.kind === 'literal' ? `"${typed}"` : `tostring(${typed})`;
  if (text === undefined) return `to${to}(${typed})`;
  return LITERAL_PATTERNS[to].test(text) ? text : decline(`the value cannot be read as a ${to}`);
}

export function renameReference(draft: EditDraft, { old, name }: FixStepOfKind<'rename-reference'>): void {
  const origin = old.origin ?? decline('the reference is computed by an expression, so there is no text to rename');
  const { expression } = requireNodeAt(draft.snapshot, origin);
  const isWritten = expression?.kind === 'attribute' && expression.name.name === old.reference?.path.at(-1);
  draft.replace(
    hclDocumentAt(draft.snapshot, origin),
    isWritten ? expression.name : decline('the attribute is not read as `.name` here, so there is no text to rename'),
    name,
  );
}

export function splitMember(draft: EditDraft, { name, names }: FixStepOfKind<'split-member'>): void {
  const document = hclDocumentAt(draft.snapshot, name);
  const entry = [...ancestry(document.nodeAround(name))].find((node) => node.entry?.key)?.entry;
  if (!entry?.key?.name || !entry.value || entry.key.end < name.end)
    decline('the name of the setting is computed by an expression, so there is no text to rename');
  const { container, key, value, index } = entry;
  if (names.some((each) => entriesNamed(container, each).length > 0))
    decline('one of the settings that replace this one is already set');
  const expression = document.text.slice(value.start, value.end);
  if (expression.includes('\n')) decline('the value spans several lines and would have to be written twice');

  const printName = (each: string): string =>
    printEntryKey(each, detectStyle(container), document.text.slice(key.start, key.end));
  const [first, ...others] = names;
  draft.replace(document, key, printName(first));
  renameInIgnoreChanges(draft, container, entry.key.name, names);
  const copies = others.map((each) => ({ text: `${printName(each)} = ${expression}` }));
  if (copies.length > 0) draft.insert(container, copies, index + 1);
}
