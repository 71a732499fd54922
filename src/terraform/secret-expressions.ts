import type { Body, Expression } from '../hcl/ast.ts';
import { childExpressions } from '../hcl/walk.ts';
import { ANY_STEPS, type TaintedExpression } from './secret-paths.ts';
import { constantText } from './source/blocks.ts';

const SECRET_SET_NAMES = new Set<string | undefined>(['set_sensitive', 'set_wo']);

interface NamedExpression {
  readonly name: string | undefined;
  readonly value: Expression;
}

/** What a file marks as secret by where it writes it, be it in a branch or a block that is switched off. */
export function findSecretExpressions(body: Body): TaintedExpression[] {
  const blocks = [...body.blocks];
  for (const block of blocks) for (const nested of block.body.blocks) blocks.push(nested);
  const attributes = blocks.flatMap((block) => bodyAttributes(block.body));
  const expressions = attributes.map(({ value }) => value);
  for (const expression of expressions) for (const child of childExpressions(expression)) expressions.push(child);

  const settings = [...attributes, ...expressions.flatMap(objectItems)];
  const entries = blocks.flatMap(({ type, labels, body: inner }) => {
    if (type.name !== 'dynamic') return SECRET_SET_NAMES.has(type.name) ? bodyAttributes(inner) : [];
    return SECRET_SET_NAMES.has(labels[0]?.name) ? inner.blocks.flatMap((content) => bodyAttributes(content.body)) : [];
  });
  const marked = expressions.flatMap((call) => (call.kind === 'call' && call.name === 'sensitive' ? call.args : []));
  const passwords = [
    ...settings.filter(({ name }) => name === 'repository_password'),
    ...entries.filter(({ name }) => name === 'value'),
  ];
  const lists = settings.filter(({ name }) => SECRET_SET_NAMES.has(name));
  return [
    ...marked.map((expression) => ({ expression, path: [] })),
    ...passwords.map(({ value }) => ({ expression: value, path: [ANY_STEPS] })),
    ...lists.map(({ value }) => ({ expression: value, path: [ANY_STEPS, 'value', ANY_STEPS] })),
  ];
}

const bodyAttributes = ({ attributes }: Body): NamedExpression[] =>
  attributes.map(({ name, value }) => ({ name: name.name, value }));

const objectItems = (expression: Expression): NamedExpression[] =>
  expression.kind === 'object' ? expression.items.map(({ key, value }) => ({ name: constantText(key), value })) : [];
