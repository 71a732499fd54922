// Rewrites a child module's expressions in terms of the root module, since an import block can refer only to the root's
// values.
import { stripInstanceKeys } from '../../model/declaration.ts';
import type { Instance } from '../../terraform/types.ts';

const SWITCH = /^var\.([\w-]+)\s*\?\s*1\s*:\s*0$/;

/** An argument as the root writes it, followed up through variables that are passed on unchanged. */
export function findRootExpression(instance: Instance, name: string): string | undefined {
  const text = instance.attributeSourceText(name);
  if (text === undefined || /\b(?:each|count)\.|\n/.test(text)) return undefined;
  const { call } = instance.module;
  if (!call) return text;
  const variable = /^var\.([\w-]+)$/.exec(text)?.[1];
  return variable === undefined ? undefined : findRootExpression(call, variable);
}

function findRootCount(instance: Instance): string | undefined {
  const count = instance.attributeSourceText('count');
  const { call } = instance.module;
  if (!call) return count;
  const variable = SWITCH.exec(count ?? '')?.[1];
  const condition = variable && findRootExpression(call, variable);
  // A null takes the variable's default, which the root cannot see.
  if (!condition || /\bnull\b/.test(condition)) return undefined;
  return `${/^[\w.-]+$/.test(condition) ? condition : `(${condition})`} ? 1 : 0`;
}

/** The instance itself, then the module calls around it. */
const listInstanceAndCallers = (instance: Instance): Instance[] => [
  instance,
  ...(instance.module.call ? listInstanceAndCallers(instance.module.call) : []),
];

/** The `for_each` and `to` of an import that has the same instances as an address with one repeated block in it. */
export function buildImportForEach(declaredBy: Instance, address: string): { forEach: string; to: string } | undefined {
  const [repeated, ...others] = listInstanceAndCallers(declaredBy).filter((instance) => instance.address.endsWith(']'));
  // What a registry module makes has keys of its own.
  if (!repeated || others.length > 0 || address !== declaredBy.address) return undefined;
  const count = findRootCount(repeated);
  const collection = repeated.module.call ? undefined : repeated.attributeSourceText('for_each');
  // OpenTofu takes a tuple here, and not the list that `range` returns.
  const forEach = count === undefined ? collection : `[for index in range(${count}) : index]`;
  const to = `${stripInstanceKeys(repeated.address)}[each.key]${address.slice(repeated.address.length)}`;
  return forEach === undefined ? undefined : { forEach, to };
}
