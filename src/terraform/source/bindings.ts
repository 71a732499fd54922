import type { Body, Expression } from '../../hcl/ast.ts';
import { childrenOf } from '../../hcl/walk.ts';
import { contains, type Range } from '../../text/span.ts';
import { dottedName } from './blocks.ts';

export interface Binding {
  readonly collection: Expression;
  /** The name stands for `{ key, value }`, as `each` does, and not for the element itself. */
  readonly paired: boolean;
}

const argumentOf = ({ attributes }: Body, name: string): Expression | undefined =>
  attributes.find((attribute) => attribute.name.name === name)?.value;

/** What `each`, the iterator of a `dynamic` block or the variable of a `for` runs over, at one use of its name. */
export function bindingOf(file: Body, name: string, use: Range): Binding | undefined {
  const holdsUse = (range: Range): boolean => contains(range, use);
  let binding: Binding | undefined;
  let body = file;
  for (let block = body.blocks.find(holdsUse); block; block = body.blocks.find(holdsUse)) {
    body = block.body;
    const collection = argumentOf(body, 'for_each');
    const iterator =
      block.type.name === 'dynamic' ? (dottedName(argumentOf(body, 'iterator')) ?? block.labels[0]?.name) : 'each';
    if (collection && iterator === name && !holdsUse(collection)) binding = { collection, paired: true };
  }
  for (let here = body.attributes.find(holdsUse)?.value; here; here = childrenOf(here).find(holdsUse)) {
    if (here.kind === 'for' && here.valueName === name && !holdsUse(here.collection)) {
      binding = { collection: here.collection, paired: false };
    }
  }
  return binding;
}
