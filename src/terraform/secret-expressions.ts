import type { Body, Expression } from '../hcl/ast.ts';
import { childrenOf } from '../hcl/walk.ts';
import { ANY, type SecretPart } from './secret-paths.ts';
import { constantText } from './source/blocks.ts';

const SECRET_SETS = new Set<string | undefined>(['set_sensitive', 'set_wo']);

interface Setting {
  readonly name: string | undefined;
  readonly value: Expression;
}

/** What a file marks as secret by where it writes it, be it in a branch or a block that is switched off. */
export function secretsWrittenIn(body: Body): SecretPart[] {
  const blocks = [...body.blocks];
  for (const block of blocks) for (const nested of block.body.blocks) blocks.push(nested);
  const attributes = blocks.flatMap((block) => settingsOf(block.body));
  const expressions = attributes.map(({ value }) => value);
  for (const expression of expressions) for (const child of childrenOf(expression)) expressions.push(child);

  const settings = [...attributes, ...expressions.flatMap(itemsOf)];
  const entries = blocks.flatMap(({ type, labels, body: inner }) => {
    if (type.name !== 'dynamic') return SECRET_SETS.has(type.name) ? settingsOf(inner) : [];
    return SECRET_SETS.has(labels[0]?.name) ? inner.blocks.flatMap((content) => settingsOf(content.body)) : [];
  });
  const marked = expressions.flatMap((call) => (call.kind === 'call' && call.name === 'sensitive' ? call.args : []));
  const passwords = [
    ...settings.filter(({ name }) => name === 'repository_password'),
    ...entries.filter(({ name }) => name === 'value'),
  ];
  const lists = settings.filter(({ name }) => SECRET_SETS.has(name));
  return [
    ...marked.map((expression) => ({ expression, path: [] })),
    ...passwords.map(({ value }) => ({ expression: value, path: [ANY] })),
    ...lists.map(({ value }) => ({ expression: value, path: [ANY, 'value', ANY] })),
  ];
}

const settingsOf = ({ attributes }: Body): Setting[] =>
  attributes.map(({ name, value }) => ({ name: name.name, value }));

const itemsOf = (expression: Expression): Setting[] =>
  expression.kind === 'object' ? expression.items.map(({ key, value }) => ({ name: constantText(key), value })) : [];
