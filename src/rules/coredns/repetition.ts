// Saying in the root what a child module decides, since an import block can only refer to the root's values.
import { withoutKeys } from '../../eks/part.ts';
import type { Instance } from '../../terraform/types.ts';

const SWITCH = /^var\.([\w-]+)\s*\?\s*1\s*:\s*0$/;

/** An argument as the root writes it, followed up through variables that are passed on unchanged. */
export function writtenInRoot(instance: Instance, name: string): string | undefined {
  const text = instance.written(name);
  if (text === undefined || /\b(?:each|count)\.|\n/.test(text)) return undefined;
  const { call } = instance.module;
  if (!call) return text;
  const variable = /^var\.([\w-]+)$/.exec(text)?.[1];
  return variable === undefined ? undefined : writtenInRoot(call, variable);
}

function countInRoot(instance: Instance): string | undefined {
  const count = instance.written('count');
  const { call } = instance.module;
  if (!call) return count;
  const variable = SWITCH.exec(count ?? '')?.[1];
  const condition = variable && writtenInRoot(call, variable);
  // A null takes the variable's default, which the root cannot see.
  if (!condition || /\bnull\b/.test(condition)) return undefined;
  return `${/^[\w.-]+$/.test(condition) ? condition : `(${condition})`} ? 1 : 0`;
}

/** The instance itself, then the module calls around it. */
const lineageOf = (instance: Instance): Instance[] => [
  instance,
  ...(instance.module.call ? lineageOf(instance.module.call) : []),
];

/** The `for_each` and `to` of an import that has the same instances as an address with one repeated block in it. */
export function repetitionOf(declaredBy: Instance, address: string): { forEach: string; to: string } | undefined {
  const [repeated, ...others] = lineageOf(declaredBy).filter((instance) => instance.address.endsWith(']'));
  // What a registry module makes has keys of its own.
  if (!repeated || others.length > 0 || address !== declaredBy.address) return undefined;
  const count = countInRoot(repeated);
  const collection = repeated.module.call ? undefined : repeated.written('for_each');
  // OpenTofu takes a tuple here, and not the list that `range` returns.
  const forEach = count === undefined ? collection : `[for index in range(${count}) : index]`;
  const to = `${withoutKeys(repeated.address)}[each.key]${address.slice(repeated.address.length)}`;
  return forEach === undefined ? undefined : { forEach, to };
}
