import type { Expression, ExpressionOf } from '../../hcl/ast.ts';
import type { Span } from '../../text/span.ts';
import { inheritMarks, mapFromEntries, possibleValues, string, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';
import { callFunction, isKnownFunction } from '../functions/index.ts';
import { evaluateAlternatives, unknownWithCandidates, unknownReason, unknownFrom } from './candidates.ts';
import { createFunctionHost } from './function-host.ts';
import type { TryState, EvaluationScope } from './scope.ts';
import { expandModuleOutputs, findPlaceholderInstance } from './traversal.ts';

const MAP_READERS = new Set(['keys', 'lookup', 'merge', 'values']);
const FILE_READERS = ['file', 'templatefile'];
/** The argument with which each of these functions chooses among files, items or matches. */
const SELECTOR_POSITIONS = new Map([
  ...[...FILE_READERS, 'fileexists'].map((name) => [name, 0] as const),
  ...['contains', 'element', 'lookup', 'regex'].map((name) => [name, 1] as const),
]);

export function evaluateCall(call: ExpressionOf<'call'>, scope: EvaluationScope): Value {
  const name = call.name.replace(/^core::/, '');
  if (name === 'try') return evaluateTry(call.args, scope);
  if (name === 'can') return evaluateCan(call.args, scope);

  const own = scope.context.callOwnFunction?.(call, scope);
  if (own) return own;

  const isKnown = isKnownFunction(name) || name === 'abspath';
  let args = call.args.map((argument) => (isKnown ? scope.evaluate(argument) : evaluateLeniently(argument, scope)));
  if (MAP_READERS.has(name)) args = args.map((argument) => expandModuleOutputs(argument, scope));
  if (scope.context.unknownInputs) args = expandUnknownSelector(name, withSelector(name, args, scope), scope);
  const last = args.at(-1);
  if (call.expand && last) {
    if (last.kind === 'unknown' || (last.kind === 'list' && last.open)) return unknownFrom(last);
    if (last.kind !== 'list') throw new EvaluationError('only a list can be expanded with `...`');
    args = [...args.slice(0, -1), ...last.items.map((item) => inheritMarks(item, last))];
  }
  const result = applyOverCandidates(name, args, scope, scope.span(call));
  scope.context.unknownInputs?.choices.noteResult(result, args, scope.span(call));
  // What was passed may have been chosen by a default: `merge(var.extra...)` with none.
  return call.expand && last ? inheritMarks(result, last) : result;
}

function withSelector(name: string, args: Value[], scope: EvaluationScope): Value[] {
  return args.map((argument, at) =>
    SELECTOR_POSITIONS.get(name) === at
      ? scope.asSelector(argument, name === 'regex' ? undefined : args[at - 1])
      : argument,
  );
}

/** Replaces an unknown file name or `lookup` key by the files or keys that the source shows for it. */
function expandUnknownSelector(name: string, args: Value[], scope: EvaluationScope): Value[] {
  const [first, second, ...rest] = args;
  if (FILE_READERS.includes(name) && first?.kind === 'partial') {
    const paths = scope.context.files.findMatchingFiles(first).map((path) => string(path));
    const hole = first.pieces.find((piece) => 'hole' in piece)?.hole ?? first;
    return paths.length > 0 ? [unknownWithCandidates(paths, unknownReason(hole)), ...args.slice(1)] : args;
  }
  if (name === 'lookup' && first?.kind === 'map' && !first.open && second?.kind === 'unknown' && !isListed(second)) {
    // One made-up key stands for all the keys that the map lacks, and makes the default a candidate.
    const keys = [...first.entries.keys(), '\0'].map((key) => string(key));
    return [first, unknownWithCandidates(keys, second.reason), ...rest];
  }
  if (name === 'lookup' && first?.kind === 'unknown' && !first.candidates && !first.reference && rest.length > 0) {
    // An unknown map may lack the key, which brings the default in.
    return [unknownWithCandidates([first, mapFromEntries([])], first.reason), ...args.slice(1)];
  }
  return args;
}

const isListed = (key: Value): boolean => possibleValues(key).every(({ kind }) => kind === 'string');

/** A function that we do not know may take something other than a value, as `convert(x, string)` takes a type. */
function evaluateLeniently(argument: Expression, scope: EvaluationScope): Value {
  try {
    return scope.evaluate(argument);
  } catch (error) {
    if (error instanceof EvaluationError) return unknown(error.message);
    throw error;
  }
}

function applyOverCandidates(name: string, args: Value[], scope: EvaluationScope, origin: Span): Value {
  const [first] = args;
  if (name === 'abspath' && first?.kind === 'string') {
    return inheritMarks(string(scope.context.files.absolute(first.value)), first);
  }
  const instance = name === 'one' && first?.kind === 'list' ? findPlaceholderInstance(first) : undefined;
  if (instance) return unknownWithCandidates([instance, { kind: 'null' }], 'its `count` is not known');
  const result = callFunction(name, args, createFunctionHost(scope));
  if (result.kind !== 'unknown' || result.candidates || result.reference) return result;

  // One argument with alternatives gives a result with alternatives. More would multiply.
  const [choice, another] = args.filter((argument) => argument.kind === 'unknown' && argument.candidates);
  if (choice?.kind !== 'unknown' || !choice.candidates || another) return result;
  return evaluateAlternatives(choice.candidates, choice, (candidate) => {
    const chosen = args.map((argument) => (argument === choice ? inheritMarks(candidate, choice) : argument));
    return { origin, ...applyOverCandidates(name, chosen, scope, origin) };
  });
}

function tryEvaluate(expression: Expression, scope: EvaluationScope): TryState & { value?: Value } {
  const state: TryState = { mayFail: false, assumed: false, sensitive: false };
  try {
    const value = scope.with({ attempt: state }).evaluate(expression);
    return { ...state, value };
  } catch (error) {
    if (error instanceof EvaluationError) return state;
    throw error;
  }
}

function evaluateTry(args: readonly Expression[], scope: EvaluationScope): Value {
  const outcomes: Value[] = [];
  let assumed = false;
  for (const argument of args) {
    const { value, mayFail, usedUnknownFunction, assumed: restsOnDefault } = tryEvaluate(argument, scope);
    if (value) outcomes.push(value.conditional ? { ...value, conditional: undefined } : value);
    else assumed ||= restsOnDefault;
    if (value && !mayFail) break;
    // Nothing suggests that the function fails, so the later arguments are not offered as alternatives to check.
    if (value && usedUnknownFunction && !scope.context.forceAllBranches && !scope.context.unknownInputs) {
      if (value.kind !== 'unknown') outcomes.push(unknown('it calls a function that is not evaluated'));
      break;
    }
  }
  const [first, second] = outcomes;
  if (!first) throw new EvaluationError('every argument of `try` fails');
  return inheritMarks(second ? unknownWithCandidates(outcomes, unknownReason(first)) : first, { assumed });
}

function evaluateCan([argument, extra]: readonly Expression[], scope: EvaluationScope): Value {
  if (!argument || extra) throw new EvaluationError('`can` takes one argument');
  const { value, mayFail, assumed, sensitive } = tryEvaluate(argument, scope);
  const undecided = value && (mayFail || value.kind === 'unknown');
  return inheritMarks(undecided ? unknownFrom(value) : { kind: 'bool', value: value !== undefined }, {
    assumed,
    sensitive,
  });
}
