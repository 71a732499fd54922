import type { ExpressionOf } from '../../hcl/ast.ts';
import { inheritMarks, mayHaveUnlistedItems } from '../../value/access.ts';
import type { MapEntry, MapValue, Marks, Value } from '../../value/value.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import { selectorMarks, mapCandidates, unknownFrom } from './candidates.ts';
import { listElements, mayHaveMoreElements } from './elements.ts';
import type { EvaluationScope } from './scope.ts';
import { expandModuleOutputs } from './traversal.ts';

interface Pair {
  readonly key: Value;
  readonly value: Value;
}

export function evaluateObject({ items }: ExpressionOf<'object'>, scope: EvaluationScope): Value {
  const map = buildMap(
    items.map((item) => ({ key: scope.evaluatePart(item.key, toStringValue), value: scope.evaluatePart(item.value) })),
    (_earlier, later) => later,
  );
  return map.unkeyed ? { ...map, isWrittenOut: true } : map;
}

function buildMap(pairs: readonly Pair[], combine: (earlier: Value, later: Value) => Value): MapValue {
  const entries = new Map<string, MapEntry>();
  const unkeyed: Pair[] = [];
  for (const { key, value } of pairs) {
    if (key.kind === 'string') {
      const earlier = entries.get(key.value);
      const kept = earlier ? combine(earlier.value, value) : value;
      // The items of a `for` that may both be there are alternatives, not repeats.
      const isRepeat = earlier && !earlier.value.conditional && !value.conditional;
      entries.set(key.value, isRepeat ? { key, value: kept, replaced: earlier } : { key, value: kept });
    } else {
      unkeyed.push({ key, value });
    }
  }
  const map: MapValue = unkeyed.length > 0 ? { kind: 'map', entries, unkeyed, open: true } : { kind: 'map', entries };
  return pairs.reduce((marked, { key }) => inheritMarks(marked, selectorMarks(key)), map);
}

export const evaluateFor = (expression: ExpressionOf<'for'>, scope: EvaluationScope): Value =>
  mapCandidates(expandModuleOutputs(scope.evaluate(expression.collection), scope), (collection) => {
    if (collection.kind === 'unknown') return unknownFrom(collection);
    return {
      ...inheritMarks(evaluateForLoop(expression, collection, scope), collection),
      origin: scope.span(expression),
    };
  });

function evaluateForLoop(expression: ExpressionOf<'for'>, collection: Value, scope: EvaluationScope): Value {
  const pairs: Pair[] = [];
  let open = mayHaveMoreElements(collection);
  let marks: Marks = {};
  for (const element of listElements(collection)) {
    const inner = scope.bind(expression.keyName, element.key).bind(expression.valueName, element.value);
    const filter =
      expression.filter && !scope.context.forceAllBranches ? inner.evaluateCondition(expression.filter) : undefined;
    if (filter)
      marks = { sensitive: marks.sensitive || filter.value.sensitive, assumed: marks.assumed || filter.value.assumed };
    if (filter?.holds === false) continue;

    const conditional = element.conditional || (filter !== undefined && filter.holds === undefined);
    open ||= conditional;
    const key = expression.key ? inner.evaluatePart(expression.key, toStringValue) : element.key;
    pairs.push({ key, value: inheritMarks(inner.evaluatePart(expression.value), { conditional }) });
  }

  const exhaustive = open && !mayHaveUnlistedItems(collection);
  if (!expression.key) {
    return inheritMarks({ kind: 'list', items: pairs.map((pair) => pair.value), open, exhaustive }, marks);
  }
  const map = expression.grouped ? buildGroupedMap(pairs, open) : buildMap(pairs, rejectDuplicateKey);
  return inheritMarks(open ? { ...map, open, exhaustive: exhaustive && !map.unkeyed } : map, marks);
}

function rejectDuplicateKey(earlier: Value, later: Value): Value {
  if (!earlier.conditional && !later.conditional) throw new EvaluationError('two items of a `for` have the same key');
  return earlier.conditional ? later : earlier;
}

function buildGroupedMap(pairs: readonly Pair[], mayGrow: boolean): MapValue {
  const open = mayGrow || pairs.some(({ key }) => key.kind !== 'string');
  const groups = new Map<string | Value, { key: Value; items: Value[] }>();
  for (const { key, value } of pairs) {
    const id = key.kind === 'string' ? key.value : key;
    const group = groups.get(id) ?? { key, items: [] };
    groups.set(id, group);
    group.items.push(value);
  }
  const lists = Array.from(groups.values(), ({ key, items }): Pair => {
    const conditional = items.every((item) => item.conditional);
    return { key, value: inheritMarks({ kind: 'list', items, open }, { conditional }) };
  });
  return buildMap(lists, rejectDuplicateKey);
}
