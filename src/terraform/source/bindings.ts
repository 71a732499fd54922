import type { Body, Expression } from '../../hcl/ast.ts';
import { childExpressions } from '../../hcl/walk.ts';
import { contains, type Range } from '../../text/span.ts';
import { dottedName } from './blocks.ts';

export interface IteratorBinding {
  readonly collection: Expression;
  /** The name stands for `{ key, value }`, as `each` does, and not for the element itself. */
  readonly paired: boolean;
}

const findArgument = ({ attributes }: Body, name: string): Expression | undefined =>
  attributes.find((attribute) => attribute.name.name === name)?.value;

/** What `each`, the iterator of a `dynamic` block or the variable of a `for` runs over, at one use of its name. */
export function findIteratorBinding(file: Body, name: string, use: Range): IteratorBinding | undefined {
  const containsUse = (range: Range): boolean => contains(range, use);
  let binding: IteratorBinding | undefined;
  let body = file;
  for (let block = body.blocks.find(containsUse); block; block = body.blocks.find(containsUse)) {
    body = block.body;
    const collection = findArgument(body, 'for_each');
    const iterator =
      block.type.name === 'dynamic' ? (dottedName(findArgument(body, 'iterator')) ?? block.labels[0]?.name) : 'each';
    if (collection && iterator === name && !containsUse(collection)) binding = { collection, paired: true };
  }
  for (let here = body.attributes.find(containsUse)?.value; here; here = childExpressions(here).find(containsUse)) {
    if (here.kind === 'for' && here.valueName === name && !containsUse(here.collection)) {
      binding = { collection: here.collection, paired: false };
    }
  }
  return binding;
}
