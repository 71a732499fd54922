import type { ExpressionOf } from '../../hcl/ast.ts';
import { inheriting, mayHoldUnlisted } from '../../value/access.ts';
import type { MapEntry, MapValue, Marks, Value } from '../../value/value.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import { choiceMarks, overCandidates, unknownFrom } from './candidates.ts';
import { elementsOf, mayHoldMore } from './elements.ts';
import type { Scope } from './scope.ts';
import { asOutputs } from './traversal.ts';

interface Pair {
  readonly key: Value;
  readonly value: Value;
}

export const evaluateObject = ({ items }: ExpressionOf<'object'>, scope: Scope): Value =>
  mapFrom(
    items.map((item) => ({ key: scope.evaluatePart(item.key, toStringValue), value: scope.evaluatePart(item.value) })),
    (_earlier, later) => later,
  );

function mapFrom(pairs: readonly Pair[], combine: (earlier: Value, later: Value) => Value): MapValue {
  const entries = new Map<string, MapEntry>();
  const unkeyed: Pair[] = [];
  for (const { key, value } of pairs) {
    if (key.kind === 'string') {
      const earlier = entries.get(key.value);
      entries.set(key.value, { key, value: earlier ? combine(earlier.value, value) : value });
    } else {
      unkeyed.push({ key, value });
    }
  }
  const map: MapValue = unkeyed.length > 0 ? { kind: 'map', entries, unkeyed, open: true } : { kind: 'map', entries };
  return pairs.reduce((marked, { key }) => inheriting(marked, choiceMarks(key)), map);
}

export const evaluateFor = (expression: ExpressionOf<'for'>, scope: Scope): Value =>
  overCandidates(asOutputs(scope.evaluate(expression.collection), scope), (collection) => {
    if (collection.kind === 'unknown') return unknownFrom(collection);
    return { ...inheriting(loop(expression, collection, scope), collection), origin: scope.span(expression) };
  });

function loop(expression: ExpressionOf<'for'>, collection: Value, scope: Scope): Value {
  const pairs: Pair[] = [];
  let open = mayHoldMore(collection);
  let marks: Marks = {};
  for (const element of elementsOf(collection)) {
    const inner = scope.bind(expression.keyName, element.key).bind(expression.valueName, element.value);
    const filter = expression.filter && !scope.context.allOn ? inner.test(expression.filter) : undefined;
    if (filter)
      marks = { sensitive: marks.sensitive || filter.value.sensitive, assumed: marks.assumed || filter.value.assumed };
    if (filter?.holds === false) continue;

    const conditional = element.conditional || (filter !== undefined && filter.holds === undefined);
    open ||= conditional;
    const key = expression.key ? inner.evaluatePart(expression.key, toStringValue) : element.key;
    pairs.push({ key, value: inheriting(inner.evaluatePart(expression.value), { conditional }) });
  }

  const exhaustive = open && !mayHoldUnlisted(collection);
  if (!expression.key) {
    return inheriting({ kind: 'list', items: pairs.map((pair) => pair.value), open, exhaustive }, marks);
  }
  const map = expression.grouped ? groupedMap(pairs, open) : mapFrom(pairs, refuseDuplicate);
  return inheriting(open ? { ...map, open, exhaustive: exhaustive && !map.unkeyed } : map, marks);
}

function refuseDuplicate(earlier: Value, later: Value): Value {
  if (!earlier.conditional && !later.conditional) throw new EvaluationError('two items of a `for` have the same key');
  return earlier.conditional ? later : earlier;
}

function groupedMap(pairs: readonly Pair[], mayGrow: boolean): MapValue {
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
    return { key, value: inheriting({ kind: 'list', items, open }, { conditional }) };
  });
  return mapFrom(lists, refuseDuplicate);
}
