import type { ExpressionOf } from '../../hcl/ast.ts';
import { code } from '../../text/prose.ts';
import { formatPath, inheritMarks, string, textOf, unknown } from '../../value/access.ts';
import type { ListValue, MapValue, Reference, UnknownValue, Value } from '../../value/value.ts';
import { toNumberValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import { LIMITS } from '../limits.ts';
import {
  selectorMarks,
  evaluateAlternatives,
  unknownWithCandidates,
  mapCandidates,
  unknownReason,
  unknownFrom,
} from './candidates.ts';
import type { EvaluationScope } from './scope.ts';

/** Stands for the item of a splat among the bindings; no identifier can collide with it. */
export const SPLAT_ITEM = '*';
export const UNKNOWN_KEY = '[*]';

const MODULE_ADDRESS = /(?:^|\.)module\.[^.[]+(?:\[[^[]*\])?$/;

export function symbolicValue(reference: Reference): UnknownValue {
  const name = [reference.address, formatPath(reference.path)].filter(Boolean).join('.');
  return unknown(`${code(name)} is known only to Terraform`, { reference });
}

/** An instance of a local module as the map of its outputs. Any other value as it is. */
export function expandModuleOutputs(value: Value, scope: EvaluationScope): Value {
  const { reference } = value;
  const isModule = value.kind === 'unknown' && reference?.path.length === 0 && MODULE_ADDRESS.test(reference.address);
  return inheritMarks((isModule && scope.context.resolveReference(reference)) || value, value);
}

export function evaluateName(name: string, scope: EvaluationScope): Value {
  const bound = scope.lookup(name);
  if (bound) return bound;
  if (scope.settings.template === 'open') return unknown(`the template's variables are only partly known`);
  const fault = scope.settings.template === 'closed' ? ({ kind: 'variable-not-given', name } as const) : undefined;
  throw new EvaluationError(`${code(name)} is not defined here`, fault);
}

export function evaluateAttribute({ target, name }: ExpressionOf<'attribute'>, scope: EvaluationScope): Value {
  const prefix = scope.settings.template ? undefined : referencePrefix(target, scope);
  if (prefix) return scope.context.read(prefix, name.name, scope.settings.defaultsAreUnknown ?? false);
  return evaluateIndex(scope.evaluate(target), string(name.name), scope, name.name);
}

/** The part of a reference that comes before a declared name: `var`, `aws_iam_role`, `data.aws_region`. */
function referencePrefix(target: ExpressionOf<'attribute'>['target'], scope: EvaluationScope): string | undefined {
  if (target.kind === 'variable') return scope.lookup(target.name) ? undefined : target.name;
  if (target.kind !== 'attribute' || target.target.kind !== 'variable') return undefined;
  const mode = target.target.name;
  if (scope.lookup(mode)) return undefined;
  if (mode === 'resource') return target.name.name;
  return mode === 'data' || mode === 'ephemeral' ? `${mode}.${target.name.name}` : undefined;
}

/** `written` is the key when it is a name in the source, which a reason may show. */
export const evaluateIndex = (target: Value, key: Value, scope: EvaluationScope, attributeName?: string): Value =>
  mapCandidates(key, (oneKey) =>
    mapCandidates(target, (oneTarget) =>
      inheritMarks(lookUpItem(oneTarget, oneKey, scope, attributeName), oneTarget, selectorMarks(oneKey)),
    ),
  );

function lookUpItem(target: Value, key: Value, scope: EvaluationScope, attributeName: string | undefined): Value {
  if (key.kind === 'null' || key.kind === 'list' || key.kind === 'map') {
    throw new EvaluationError('a key must be a string or a number');
  }
  const step = key.kind === 'number' ? key.value : textOf(key);
  const { reference: parent } = target;
  const reference = parent && step !== undefined && !key.sensitive && { ...parent, path: [...parent.path, step] };
  if (target.kind === 'unknown') {
    if (reference) return scope.context.resolveReference(reference) ?? symbolicValue(reference);
    const isNamed = target.identity !== undefined && step !== undefined && !key.sensitive;
    return isNamed
      ? { ...unknown(target.reason), identity: `${target.identity}[${JSON.stringify(String(step))}]` }
      : unknown(target.reason);
  }
  // Outside `try`, code reads an attribute only once a caller has replaced the null, and then the default applies.
  const optionalDefault =
    target.kind === 'null' && !scope.settings.attempt && target.defaultsIfGiven?.get(String(step));
  if (optionalDefault) return optionalDefault;
  if (target.kind !== 'list' && target.kind !== 'map') {
    throw new EvaluationError(`${target.kind === 'null' ? 'null' : 'a string, number or bool'} has no items`);
  }
  if (target.kind === 'list' && target.set) throw new EvaluationError('the items of a set have no index');

  const item = target.kind === 'list' ? listItem(target, key) : mapItem(target, key);
  if (item) return reference ? { ...item, reference } : item;
  if (target.open) return lookUpInOpenCollection(target, scope);
  // A provider may store more than was configured.
  if (reference) return symbolicValue(reference);
  throw new EvaluationError(
    attributeName ? `there is no attribute ${code(attributeName)}` : 'there is no item with that key',
  );
}

function listItem(list: ListValue, key: Value): Value | undefined {
  const position = toNumberValue(key);
  if (list.open) return undefined;
  if (position.kind === 'number') return list.items[position.value];
  return list.items.length > LIMITS.candidates
    ? unknownFrom(key)
    : evaluateAlternatives(list.items, key, (item) => item);
}

function mapItem(map: MapValue, key: Value): Value | undefined {
  const name = textOf(key);
  if (name !== undefined) return map.entries.get(name)?.value;
  if (map.open || map.entries.size === 0) return undefined;
  if (map.entries.size > LIMITS.candidates) return unknownFrom(key);
  return unknownWithCandidates(
    Array.from(map.entries.values(), (entry) => entry.value),
    unknownReason(key),
  );
}

function lookUpInOpenCollection(target: ListValue | MapValue, scope: EvaluationScope): Value {
  if (scope.settings.attempt) scope.settings.attempt.mayFail = true;
  return findPlaceholderInstance(target) ?? unknown(`the ${target.kind} is only partly known`);
}

/** The one instance that stands for an unknown `count` or `for_each`, or its attribute: any key finds it. */
export function findPlaceholderInstance(instances: ListValue | MapValue): Value | undefined {
  const [only, another] =
    instances.kind === 'list' ? instances.items : (instances.unkeyed ?? []).map((entry) => entry.value);
  const isPlaceholder = instances.open && !another && only?.reference?.address.endsWith(UNKNOWN_KEY);
  return only && isPlaceholder ? { ...only, conditional: undefined } : undefined;
}

export function evaluateSplat({ target, each }: ExpressionOf<'splat'>, scope: EvaluationScope): Value {
  return mapCandidates(scope.evaluate(target), (source) => {
    const isInstance = source.reference?.path.length === 0;
    if (source.kind === 'unknown' && !isInstance) return unknownFrom(source);
    const items = source.kind === 'list' ? source.items : source.kind === 'null' ? [] : [source];
    const results = items.map((item) => scope.bind(SPLAT_ITEM, item).evaluate(each));
    return inheritMarks({ kind: 'list', items: results, open: source.kind === 'list' && source.open }, source);
  });
}
