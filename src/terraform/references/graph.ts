// The reference graph: which declaration each name in an expression stands for, found without evaluating anything.
//
// Its edges lead from a use back to a definition, also across modules: `module.a.out` leads to an output of the called
// module, and `var.x` to the arguments of the calls. It shows the code as the evaluator does, with override files
// applied. dependencies.ts walks it to find what a block waits for, and secrets.ts to find where a secret was typed.
// The proof of a fix walks the other way and over every file as written: see fix/proof/references.ts.
import type { Expression, Body } from '../../hcl/ast.ts';
import { childExpressions, traversalNames } from '../../hcl/walk.ts';
import { contains, type Range } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import { type SourceAttribute, type SourceBlock, dottedName } from '../source/blocks.ts';
import type { ModuleSource } from '../source/module-source.ts';
import type { ModuleRepository } from '../source/repository.ts';

/** What a reference names. A call has no `callee` when its module is not in the repository. */
export type Referent =
  | { readonly kind: 'local'; readonly attribute: SourceAttribute }
  | { readonly kind: 'variable' | 'resource'; readonly block: SourceBlock }
  | { readonly kind: 'call'; readonly block: SourceBlock; readonly callee?: ModuleSource };

export interface ReferenceGraph {
  /** Takes the start of a reference, such as `local.x`, `module.x` or `data.t.x`. Undefined if nothing declares it. */
  resolve(module: ModuleSource, name: string): Referent | undefined;
  /** The blocks that call a module, and so give its variables their values. */
  callsTo(module: ModuleSource): readonly { readonly module: ModuleSource; readonly call: SourceBlock }[];
}

/** `callsTo` looks only among `modules`, so that a scan of one folder need not parse the others. */
export function createReferenceGraph(repository: ModuleRepository, modules: readonly ModuleSource[]): ReferenceGraph {
  const callsByFolder = once(() => {
    const calls = modules.flatMap((module) => module.blocks('module').map((call) => ({ module, call })));
    return groupBy(calls, ({ module, call }) => repository.callee(module.folder, call));
  });
  return {
    callsTo: ({ folder }) => callsByFolder().get(folder) ?? [],
    resolve(module, name) {
      if (name.startsWith('local.')) {
        const attribute = module.locals.get(name.slice('local.'.length));
        return attribute && { kind: 'local', attribute };
      }
      const block = module.named(name);
      if (!block) return undefined;
      if (!name.startsWith('module.')) return { kind: name.startsWith('var.') ? 'variable' : 'resource', block };
      const folder = repository.callee(module.folder, block);
      return { kind: 'call', block, callee: typeof folder === 'string' ? repository.module(folder) : undefined };
    },
  };
}

/** Every expression of a block and of the blocks in it. */
export const blockExpressions = (block: SourceBlock): Expression[] => [
  ...Array.from(block.attributes.values(), (attribute) => attribute.syntax.value),
  ...block.blocks.filter((nested) => !nested.json || nested.type === 'dynamic').flatMap(blockExpressions),
];

/** The longest traversals in an expression. */
export function findTraversals(expression: Expression): string[][] {
  const names = traversalNames(expression);
  // `resource.aws_vpc.main` is another way to write `aws_vpc.main`.
  return names
    ? [
        names[0] === 'resource' && names.length > 2 ? names.slice(1) : names,
        ...indexKeys(expression).flatMap(findTraversals),
      ]
    : childExpressions(expression).flatMap(findTraversals);
}

const indexKeys = (traversal: Expression): Expression[] =>
  traversal.kind === 'index'
    ? [...indexKeys(traversal.target), traversal.key]
    : childExpressions(traversal).flatMap(indexKeys);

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
