import { code } from '../../text/prose.ts';
import { inheritMarks, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { checkLength, summariseValue } from '../conversion/summary.ts';
import { EvaluationError } from '../failure.ts';
import { FunctionCall, type FunctionDefinition, UnknownArgumentError } from './call.ts';
import { CHOICES } from './choices.ts';
import { CONVERSIONS } from './conversions.ts';
import { ENCODINGS } from './encodings.ts';
import { FILES } from './files.ts';
import { FORMAT_FUNCTIONS } from './format.ts';
import type { FunctionHost } from './host.ts';
import { LISTS } from './lists.ts';
import { MAPS } from './maps.ts';
import { NUMBERS } from './numbers.ts';
import { PATTERNS } from './patterns.ts';
import { SETS } from './sets.ts';
import { STRINGS } from './strings.ts';

const FAMILIES = [
  CHOICES,
  CONVERSIONS,
  ENCODINGS,
  FILES,
  FORMAT_FUNCTIONS,
  LISTS,
  MAPS,
  NUMBERS,
  PATTERNS,
  SETS,
  STRINGS,
];
const DEFINITIONS = new Map(FAMILIES.flatMap((family) => Object.entries(family)));

const CHARACTERS_PER_STEP = 100;

export const isKnownFunction = (name: string): boolean => DEFINITIONS.has(name);

/** Throws EvaluationError where Terraform would fail, and LimitError past our limits. */
export function callFunction(name: string, args: readonly Value[], host: FunctionHost): Value {
  const definition = DEFINITIONS.get(name.replace(/^core::/, ''));
  if (!definition) {
    return inheritNestedMarks({ ...unknown(`the function ${code(name)} is not evaluated`), resultOf: name }, args);
  }
  const [fewest, most] = definition.arity;
  if (args.length < fewest || args.length > most) {
    throw new EvaluationError(`${code(name)} is given too ${args.length < fewest ? 'few' : 'many'} arguments`);
  }
  try {
    return runDefinition(definition, args, host);
  } catch (error) {
    if (!(error instanceof UnknownArgumentError)) throw error;
    return inheritNestedMarks(unknown(error.message), args);
  }
}

function runDefinition(definition: FunctionDefinition, args: readonly Value[], host: FunctionHost): Value {
  host.spendSteps(args.reduce((steps, value) => steps + stepCost(value), 1));
  const result = definition.run(new FunctionCall(args, host));
  if (result.kind === 'string') checkLength(result.value.length);
  host.spendSteps(stepCost(result));
  if (definition.inherits === 'none') return result;
  const marked = args.reduce<Value>((value, argument) => inheritMarks(value, argument), result);
  return definition.inherits === 'outer' ? marked : inheritNestedMarks(marked, args);
}

function stepCost(value: Value): number {
  if (value.kind === 'partial') return value.pieces.length;
  return value.kind === 'string'
    ? Math.floor(value.value.length / CHARACTERS_PER_STEP) + (value.pieces?.length ?? 0)
    : 0;
}

const inheritNestedMarks = (result: Value, args: readonly Value[]): Value =>
  args.reduce((value, argument) => inheritMarks(value, summariseValue(argument)), result);
