import type { Body, Expression } from '../hcl/ast.ts';
import { childrenOf } from '../hcl/walk.ts';
import { constantText } from './source/blocks.ts';
import { namesOf } from './source/references.ts';

const SECRET_SETS = new Set<string | undefined>(['set_sensitive', 'set_wo']);

interface Setting {
  readonly name: string | undefined;
  readonly value: Expression;
}

/** What a file marks as secret by where it writes it, be it in a branch or a block that is switched off. */
export function secretsWrittenIn(body: Body): Expression[] {
  const blocks = [...body.blocks];
  for (const block of blocks) for (const nested of block.body.blocks) blocks.push(nested);
  const attributes = blocks.flatMap((block) => settingsOf(block.body));
  const expressions = attributes.map(({ value }) => value);
  for (const expression of expressions) for (const child of childrenOf(expression)) expressions.push(child);

  const settings = [...attributes, ...expressions.flatMap(itemsOf)];
  const entries = [
    ...blocks.filter(({ type }) => SECRET_SETS.has(type.name)).flatMap((block) => settingsOf(block.body)),
    ...settings.flatMap(({ name, value }) =>
      SECRET_SETS.has(name) && value.kind === 'tuple' ? value.items.flatMap(itemsOf) : [],
    ),
  ];
  return [
    ...expressions.flatMap((call) => (call.kind === 'call' && call.name === 'sensitive' ? call.args : [])),
    ...settings.flatMap(({ name, value }) => (name === 'repository_password' ? typedIn(value) : [])),
    ...entries.flatMap(({ name, value }) => (name === 'value' ? typedIn(value) : [])),
  ];
}

const settingsOf = ({ attributes }: Body): Setting[] =>
  attributes.map(({ name, value }) => ({ name: name.name, value }));

const itemsOf = (expression: Expression): Setting[] =>
  expression.kind === 'object' ? expression.items.map(({ key, value }) => ({ name: constantText(key), value })) : [];

/** Names are left to evaluation, which tells exactly what they stand for. */
function typedIn(expression: Expression): Expression[] {
  if (expression.kind === 'conditional') return [expression.yes, expression.no].flatMap(typedIn);
  return namesOf(expression) ? [] : [expression];
}
