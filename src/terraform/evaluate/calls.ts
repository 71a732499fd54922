import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import type { Span } from '../../text/span.ts';
import { inheriting, mapOf, possibilitiesOf, string, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { callFunction, isKnownFunction } from '../functions/index.ts';
import { eachOf, oneOf, reasonOf, unknownFrom } from './candidates.ts';
import { functionHost } from './function-host.ts';
import type { Attempt, Scope } from './scope.ts';
import { asOutputs, standInOf } from './traversal.ts';

const MAP_READERS = new Set(['keys', 'lookup', 'merge', 'values']);
const FILE_READERS = ['file', 'templatefile'];
/** The argument with which each of these functions chooses among files, items or matches. */
const SELECTOR_POSITIONS = new Map([
  ...[...FILE_READERS, 'fileexists'].map((name) => [name, 0] as const),
  ...['contains', 'element', 'lookup', 'regex'].map((name) => [name, 1] as const),
]);

export function evaluateCall(call: ExpressionOf<'call'>, scope: Scope): Value {
  const name = call.name.replace(/^core::/, '');
  if (name === 'try') return evaluateTry(call.args, scope);
  if (name === 'can') return evaluateCan(call.args, scope);

  const isKnown = isKnownFunction(name) || name === 'abspath';
  let args = call.args.map((argument) => (isKnown ? scope.evaluate(argument) : evaluateLeniently(argument, scope)));
  if (MAP_READERS.has(name)) args = args.map((argument) => asOutputs(argument, scope));
  if (scope.context.unknownInputs) args = withChoicesListed(name, withSelector(name, args, scope), scope);
  const last = args.at(-1);
  if (call.expand && last) {
    if (last.kind === 'unknown' || (last.kind === 'list' && last.open)) return unknownFrom(last);
    if (last.kind !== 'list') throw new EvaluationError('only a list can be expanded with `...`');
    args = [...args.slice(0, -1), ...last.items.map((item) => inheriting(item, last))];
  }
  const result = apply(name, args, scope, scope.span(call));
  scope.context.unknownInputs?.choices.noteResult(result, args, scope.span(call));
  // What was passed may have been chosen by a default: `merge(var.extra...)` with none.
  return call.expand && last ? inheriting(result, last) : result;
}

function withSelector(name: string, args: Value[], scope: Scope): Value[] {
  return args.map((argument, at) =>
    SELECTOR_POSITIONS.get(name) === at
      ? scope.asSelector(argument, name === 'regex' ? undefined : args[at - 1])
      : argument,
  );
}

/** Replaces an unknown file name or `lookup` key by the files or keys that the source shows for it. */
function withChoicesListed(name: string, args: Value[], scope: Scope): Value[] {
  const [first, second, ...rest] = args;
  if (FILE_READERS.includes(name) && first?.kind === 'partial') {
    const paths = scope.context.files.matching(first).map((path) => string(path));
    const hole = first.pieces.find((piece) => 'hole' in piece)?.hole ?? first;
    return paths.length > 0 ? [oneOf(paths, reasonOf(hole)), ...args.slice(1)] : args;
  }
  if (name === 'lookup' && first?.kind === 'map' && !first.open && second?.kind === 'unknown' && !isListed(second)) {
    // One key that the map lacks stands for all of them, and brings the default in.
    const keys = [...first.entries.keys(), '\0'].map((key) => string(key));
    return [first, oneOf(keys, second.reason), ...rest];
  }
  if (name === 'lookup' && first?.kind === 'unknown' && !first.candidates && !first.reference && rest.length > 0) {
    // An unknown map may lack the key, which brings the default in.
    return [oneOf([first, mapOf([])], first.reason), ...args.slice(1)];
  }
  return args;
}

const isListed = (key: Value): boolean => possibilitiesOf(key).every(({ kind }) => kind === 'string');

/** A function that we do not know may take something other than a value, as `convert(x, string)` takes a type. */
function evaluateLeniently(argument: Expression, scope: Scope): Value {
  try {
    return scope.evaluate(argument);
  } catch (error) {
    if (error instanceof EvaluationError) return unknown(error.message);
    throw error;
  }
}

function apply(name: string, args: Value[], scope: Scope, origin: Span): Value {
  const [first] = args;
  if (name === 'abspath' && first?.kind === 'string') {
    return inheriting(string(scope.context.files.absolute(first.value)), first);
  }
  const instance = name === 'one' && first?.kind === 'list' ? standInOf(first) : undefined;
  if (instance) return oneOf([instance, { kind: 'null' }], 'its `count` is not known');
  const result = callFunction(name, args, functionHost(scope));
  if (result.kind !== 'unknown' || result.candidates || result.reference) return result;

  // One argument with alternatives gives a result with alternatives. More would multiply.
  const [choice, another] = args.filter((argument) => argument.kind === 'unknown' && argument.candidates);
  if (choice?.kind !== 'unknown' || !choice.candidates || another) return result;
  return eachOf(choice.candidates, choice, (candidate) => {
    const chosen = args.map((argument) => (argument === choice ? inheriting(candidate, choice) : argument));
    return { origin, ...apply(name, chosen, scope, origin) };
  });
}

function attempt(expression: Expression, scope: Scope): Attempt & { value?: Value } {
  const met: Attempt = { doubtful: false, assumed: false, sensitive: false };
  try {
    const value = scope.with({ attempt: met }).evaluate(expression);
    return { ...met, value };
  } catch (error) {
    if (error instanceof EvaluationError) return met;
    throw error;
  }
}

function evaluateTry(args: readonly Expression[], scope: Scope): Value {
  const outcomes: Value[] = [];
  let assumed = false;
  for (const argument of args) {
    const { value, doubtful, usedUnknownFunction, assumed: restsOnDefault } = attempt(argument, scope);
    if (value) outcomes.push(value.conditional ? { ...value, conditional: undefined } : value);
    else assumed ||= restsOnDefault;
    if (value && !doubtful) break;
    // Nothing suggests that the function fails, so the later arguments are not offered as alternatives to check.
    if (value && usedUnknownFunction && !scope.context.allOn && !scope.context.unknownInputs) {
      if (value.kind !== 'unknown') outcomes.push(unknown('it calls a function that is not evaluated'));
      break;
    }
  }
  const [first, second] = outcomes;
  if (!first) throw new EvaluationError('every argument of `try` fails');
  return inheriting(second ? oneOf(outcomes, reasonOf(first)) : first, { assumed });
}

function evaluateCan([argument, extra]: readonly Expression[], scope: Scope): Value {
  if (!argument || extra) throw new EvaluationError('`can` takes one argument');
  const { value, doubtful, assumed, sensitive } = attempt(argument, scope);
  const undecided = value && (doubtful || value.kind === 'unknown');
  return inheriting(undecided ? unknownFrom(value) : { kind: 'bool', value: value !== undefined }, {
    assumed,
    sensitive,
  });
}
