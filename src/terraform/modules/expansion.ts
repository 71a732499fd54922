import { inheritMarks, mapFromEntries, string, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { unknownWithCandidates } from '../evaluate/candidates.ts';
import { symbolicValue, UNKNOWN_KEY } from '../evaluate/traversal.ts';
import { isUnknownLifecycleSetting } from '../lifecycle.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { blockReferenceName } from '../source/module-source.ts';
import { iteratorValue } from './block.ts';
import type { InstanceContext } from './instances.ts';
import type { LazyModule } from './module.ts';
import { expandCount, expandForEach, overLimitIteration, type Iteration } from './iterations.ts';

/** The instances of a top-level block, and what its name evaluates to. */
export interface Expansion {
  readonly contexts: readonly InstanceContext[];
  readonly value: Value;
}

export function expandBlock(source: SourceBlock, module: LazyModule): Expansion {
  const name = module.qualify(blockReferenceName(source));
  const count = source.attributes.get('count');
  const forEach = source.attributes.get('for_each');
  // The address has no keys, so that a limit is reported once however many module instances exceed it.
  const mayCreate = (instances: number): boolean =>
    module.run.reserveInstances(instances, blockReferenceName(source), source.header);
  const ensureOneIfForced = (iterations: Iteration[]): Iteration[] =>
    iterations.length === 0 && module.forceAllBranches ? [overLimitIteration()] : iterations;

  if (count) {
    const iterations = ensureOneIfForced(expandCount(module.evaluate(count, `${name}.count`, false), mayCreate));
    return {
      contexts: iterations.map((iteration) => createInstanceContext(source, module, iteration)),
      value: listOfInstances(name, iterations),
    };
  }
  if (forEach) {
    const iterations = ensureOneIfForced(
      expandForEach(
        (defaultsAreUnknown) => module.evaluate(forEach, `${name}.for_each`, defaultsAreUnknown),
        'instances',
        mayCreate,
      ),
    );
    return {
      contexts: iterations.map((iteration) => createInstanceContext(source, module, iteration)),
      value: mapOfInstances(name, iterations),
    };
  }
  mayCreate(1);
  const context = createInstanceContext(source, module, undefined);
  const value = symbolicValue({ address: name, path: [] });
  const enabled = source.blocks.find(({ type }) => type === 'lifecycle')?.attributes.get('enabled');
  return enabled && !module.forceAllBranches
    ? applyLifecycleEnabled(context, value, module.evaluate(enabled, `${name}.enabled`, false))
    : { contexts: [context], value };
}

/** OpenTofu's `lifecycle { enabled = ... }`. As with `count`, what only a default switches off is still checked. */
function applyLifecycleEnabled(context: InstanceContext, value: Value, enabled: Value): Expansion {
  const state = textOf(enabled);
  if (state === 'false' && !enabled.assumed) return { contexts: [], value: { kind: 'null' } };
  const conditional = context.conditional || state !== 'true';
  return { contexts: [{ ...context, conditional, assumed: context.assumed || Boolean(enabled.assumed) }], value };
}

/** For a block that has no instance: its `count.index` and `each` are unknown. */
export const contextWithoutInstance = (source: SourceBlock, module: LazyModule): InstanceContext =>
  createInstanceContext(source, module, overLimitIteration());

function createInstanceContext(
  source: SourceBlock,
  module: LazyModule,
  iteration: Iteration | undefined,
): InstanceContext {
  let scope = module.scope;
  if (iteration && source.attributes.has('count'))
    scope = scope.bind('count', mapFromEntries([{ key: string('index'), value: iteration.key }]));
  else if (iteration) scope = scope.bind('each', iteratorValue(iteration));
  return {
    run: module.run,
    source,
    module,
    scope,
    name: module.qualify(blockReferenceName(source)) + (iteration ? formatInstanceKey(iteration.key) : ''),
    conditional: Boolean(iteration?.conditional || module.call?.conditional) || mayBeSwitchedByLifecycle(source),
    assumed: Boolean(iteration?.assumed || module.call?.assumed),
  };
}

/** A setting that is newer than we are may switch the block off, as `enabled` does. */
function mayBeSwitchedByLifecycle(source: SourceBlock): boolean {
  const lifecycle = source.blocks.find(({ type }) => type === 'lifecycle');
  const names = lifecycle
    ? [...lifecycle.attributes.keys(), ...lifecycle.blocks.map(({ effectiveType: madeType }) => madeType)]
    : [];
  return names.some(isUnknownLifecycleSetting);
}

export function formatInstanceKey(key: Value): string {
  const text = key.sensitive ? undefined : textOf(key);
  if (text === undefined) return UNKNOWN_KEY;
  return key.kind === 'number' ? `[${text}]` : `[${JSON.stringify(text)}]`;
}

const instanceSymbol = (name: string, { key }: Iteration): Value =>
  symbolicValue({ address: name + formatInstanceKey(key), path: [] });

function listOfInstances(name: string, iterations: readonly Iteration[]): Value {
  const marks = { assumed: iterations.some((iteration) => iteration.assumed) };
  const items = iterations.map((iteration) => instanceSymbol(name, iteration));
  if (iterations.some(({ key }) => key.kind === 'unknown')) {
    return inheritMarks(
      { kind: 'list', items: items.map((item) => ({ ...item, conditional: true })), open: true },
      marks,
    );
  }
  const all: Value = { kind: 'list', items };
  const certain = iterations.filter((iteration) => !iteration.conditional).length;
  if (certain === iterations.length) return inheritMarks(all, marks);
  return inheritMarks(
    unknownWithCandidates([all, { kind: 'list', items: items.slice(0, certain) }], 'its `count` is not certain'),
    marks,
  );
}

function mapOfInstances(name: string, iterations: readonly Iteration[]): Value {
  const pairs = iterations.map((iteration) => ({
    key: iteration.key,
    value: inheritMarks(instanceSymbol(name, iteration), { conditional: iteration.conditional }),
  }));
  const map = mapFromEntries(pairs.flatMap(({ key, value }) => (key.kind === 'string' ? [{ key, value }] : [])));
  const unkeyed = pairs.filter(({ key }) => key.kind !== 'string');
  const open = iterations.some((iteration) => iteration.conditional);
  return inheritMarks(
    { ...map, open, ...(unkeyed.length > 0 && { unkeyed }) },
    { assumed: iterations.some((iteration) => iteration.assumed) },
  );
}
