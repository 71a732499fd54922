import type { StepOf } from '../../findings/intent.ts';
import type { Expression } from '../../hcl/ast.ts';
import { literalText } from '../../hcl/walk.ts';
import { decline } from '../decline.ts';
import type { Draft } from '../draft.ts';
import { ancestry, HclDocument } from '../syntax/hcl.ts';
import { keyText, styleOf } from '../syntax/items.ts';
import { entryWithKey, hclAt, nodeAt } from '../syntax/locate.ts';
import { entriesNamed } from '../syntax/tree.ts';

type Scalar = StepOf<'convert-value'>['to'];

const SPELLINGS = { number: /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/, bool: /^(?:true|false)$/ };

export function convertValue(draft: Draft, { key, to }: StepOf<'convert-value'>): void {
  const { container, value } = entryWithKey(draft.snapshot, key.origin, key.value);
  if (!value) decline('the key has no value');
  const { document } = container;
  const typed = document.text.slice(value.start, value.end);
  if (typed.includes('\n')) decline('the value spans several lines');
  if (document instanceof HclDocument) {
    const node = document.nodeAt(value);
    return draft.replace(document, value, convertedHcl(node?.expression, typed, to));
  }
  // Only the quotes are touched, so that what a template puts between them stays as it is.
  const [first, last] = [value.start, value.end - 1];
  if (to === 'string') {
    if (/^[!&*]/.test(typed)) decline('it has a tag, an anchor or an alias');
    draft.replace(document, { start: first, end: first }, '"');
    draft.replace(document, { start: value.end, end: value.end }, '"');
  } else {
    if (!/^(["']).+\1$/.test(typed)) decline('it is not quoted');
    for (const quote of [first, last]) draft.replace(document, { start: quote, end: quote + 1 }, '');
  }
}

function convertedHcl(expression: Expression | undefined, typed: string, to: Scalar): string {
  const text = literalText(expression);
  if (to === 'string') return expression?.kind === 'literal' ? `"${typed}"` : `tostring(${typed})`;
  if (text === undefined) return `to${to}(${typed})`;
  return SPELLINGS[to].test(text) ? text : decline('it does not convert');
}

export function renameReference(draft: Draft, { old, name }: StepOf<'rename-reference'>): void {
  const origin = old.origin ?? decline('it is computed');
  const { expression } = nodeAt(draft.snapshot, origin);
  const isWritten = expression?.kind === 'attribute' && expression.name.name === old.reference?.path.at(-1);
  draft.replace(hclAt(draft.snapshot, origin), isWritten ? expression.name : decline('it is computed'), name);
}

export function splitMember(draft: Draft, { name, names }: StepOf<'split-member'>): void {
  const document = hclAt(draft.snapshot, name);
  const entry = [...ancestry(document.nodeAround(name))].find((node) => node.entry?.key)?.entry;
  if (!entry?.key?.name || !entry.value || entry.key.end < name.end) decline('its name is not written plainly');
  const { container, key, value, index } = entry;
  if (names.some((each) => entriesNamed(container, each).length > 0)) decline('the name is taken');
  const expression = document.text.slice(value.start, value.end);
  if (expression.includes('\n')) decline('the value spans several lines');

  const spelt = (each: string): string => keyText(each, styleOf(container), document.text.slice(key.start, key.end));
  const [first, ...others] = names;
  draft.replace(document, key, spelt(first));
  const copies = others.map((each) => ({ text: `${spelt(each)} = ${expression}` }));
  if (copies.length > 0) draft.insert(container, copies, index + 1);
}
