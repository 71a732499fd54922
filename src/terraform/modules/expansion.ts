import { inheriting, mapOf, string, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { oneOf } from '../evaluate/candidates.ts';
import { symbol, UNKNOWN_KEY } from '../evaluate/traversal.ts';
import { isUnknownLifecycleSetting } from '../lifecycle.ts';
import type { SourceBlock } from '../source/blocks.ts';
import { nameOf } from '../source/module-source.ts';
import { iteratorOf } from './block.ts';
import type { InstanceSetting } from './instances.ts';
import type { LazyModule } from './module.ts';
import { countTurns, forEachTurns, refusedTurn, type Turn } from './repetition.ts';

/** The instances of a top-level block, and what its name evaluates to. */
export interface Expansion {
  readonly settings: readonly InstanceSetting[];
  readonly value: Value;
}

export function expand(source: SourceBlock, module: LazyModule): Expansion {
  const name = module.qualify(nameOf(source));
  const count = source.attributes.get('count');
  const forEach = source.attributes.get('for_each');
  // Without its keys, so that a refusal is listed once however many module instances meet it.
  const admit = (instances: number): boolean => module.run.admit(instances, nameOf(source), source.header);
  const orOne = (turns: Turn[]): Turn[] => (turns.length === 0 && module.allOn ? [refusedTurn()] : turns);

  if (count) {
    const turns = orOne(countTurns(module.evaluate(count, `${name}.count`, false), admit));
    return { settings: turns.map((turn) => settingOf(source, module, turn)), value: listOfInstances(name, turns) };
  }
  if (forEach) {
    const turns = orOne(
      forEachTurns((sceptical) => module.evaluate(forEach, `${name}.for_each`, sceptical), 'instances', admit),
    );
    return { settings: turns.map((turn) => settingOf(source, module, turn)), value: mapOfInstances(name, turns) };
  }
  admit(1);
  const setting = settingOf(source, module, undefined);
  const value = symbol({ address: name, path: [] });
  const enabled = source.blocks.find(({ type }) => type === 'lifecycle')?.attributes.get('enabled');
  return enabled && !module.allOn
    ? switched(setting, value, module.evaluate(enabled, `${name}.enabled`, false))
    : { settings: [setting], value };
}

/** OpenTofu's `lifecycle { enabled = ... }`. As with `count`, what only a default switches off is still checked. */
function switched(setting: InstanceSetting, value: Value, enabled: Value): Expansion {
  const state = textOf(enabled);
  if (state === 'false' && !enabled.assumed) return { settings: [], value: { kind: 'null' } };
  const conditional = setting.conditional || state !== 'true';
  return { settings: [{ ...setting, conditional, assumed: setting.assumed || Boolean(enabled.assumed) }], value };
}

/** For a block that has no instance: its `count.index` and `each` are unknown. */
export const settingWithoutInstance = (source: SourceBlock, module: LazyModule): InstanceSetting =>
  settingOf(source, module, refusedTurn());

function settingOf(source: SourceBlock, module: LazyModule, turn: Turn | undefined): InstanceSetting {
  let scope = module.scope;
  if (turn && source.attributes.has('count'))
    scope = scope.bind('count', mapOf([{ key: string('index'), value: turn.key }]));
  else if (turn) scope = scope.bind('each', iteratorOf(turn));
  return {
    run: module.run,
    source,
    module,
    scope,
    name: module.qualify(nameOf(source)) + (turn ? keyText(turn.key) : ''),
    conditional: Boolean(turn?.conditional || module.call?.conditional) || mayBeSwitchedByLifecycle(source),
    assumed: Boolean(turn?.assumed || module.call?.assumed),
  };
}

/** A setting that is newer than we are may switch the block off, as `enabled` does. */
function mayBeSwitchedByLifecycle(source: SourceBlock): boolean {
  const lifecycle = source.blocks.find(({ type }) => type === 'lifecycle');
  const names = lifecycle ? [...lifecycle.attributes.keys(), ...lifecycle.blocks.map(({ madeType }) => madeType)] : [];
  return names.some(isUnknownLifecycleSetting);
}

export function keyText(key: Value): string {
  const text = key.sensitive ? undefined : textOf(key);
  if (text === undefined) return UNKNOWN_KEY;
  return key.kind === 'number' ? `[${text}]` : `[${JSON.stringify(text)}]`;
}

const symbolOf = (name: string, { key }: Turn): Value => symbol({ address: name + keyText(key), path: [] });

function listOfInstances(name: string, turns: readonly Turn[]): Value {
  const marks = { assumed: turns.some((turn) => turn.assumed) };
  const items = turns.map((turn) => symbolOf(name, turn));
  if (turns.some(({ key }) => key.kind === 'unknown')) {
    return inheriting(
      { kind: 'list', items: items.map((item) => ({ ...item, conditional: true })), open: true },
      marks,
    );
  }
  const all: Value = { kind: 'list', items };
  const certain = turns.filter((turn) => !turn.conditional).length;
  if (certain === turns.length) return inheriting(all, marks);
  return inheriting(
    oneOf([all, { kind: 'list', items: items.slice(0, certain) }], 'its `count` is not certain'),
    marks,
  );
}

function mapOfInstances(name: string, turns: readonly Turn[]): Value {
  const pairs = turns.map((turn) => ({
    key: turn.key,
    value: inheriting(symbolOf(name, turn), { conditional: turn.conditional }),
  }));
  const map = mapOf(pairs.flatMap(({ key, value }) => (key.kind === 'string' ? [{ key, value }] : [])));
  const unkeyed = pairs.filter(({ key }) => key.kind !== 'string');
  const open = turns.some((turn) => turn.conditional);
  return inheriting(
    { ...map, open, ...(unkeyed.length > 0 && { unkeyed }) },
    { assumed: turns.some((turn) => turn.assumed) },
  );
}
