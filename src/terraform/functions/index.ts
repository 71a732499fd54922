import { code } from '../../text/prose.ts';
import { inheriting, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { checkLength } from '../conversion/limits.ts';
import { summaryOf } from '../conversion/summary.ts';
import { EvaluationError } from '../failure.ts';
import { Call, type Definition, NotKnown } from './call.ts';
import { CHOICES } from './choices.ts';
import { CONVERSIONS } from './conversions.ts';
import { ENCODINGS } from './encodings.ts';
import { FILES } from './files.ts';
import { FORMATS } from './format.ts';
import type { FunctionHost } from './host.ts';
import { LISTS } from './lists.ts';
import { MAPS } from './maps.ts';
import { NUMBERS } from './numbers.ts';
import { PATTERNS } from './patterns.ts';
import { SETS } from './sets.ts';
import { STRINGS } from './strings.ts';

const FAMILIES = [CHOICES, CONVERSIONS, ENCODINGS, FILES, FORMATS, LISTS, MAPS, NUMBERS, PATTERNS, SETS, STRINGS];
const DEFINITIONS = new Map(FAMILIES.flatMap((family) => Object.entries(family)));

const CHARACTERS_A_STEP = 100;

export const isKnownFunction = (name: string): boolean => DEFINITIONS.has(name);

/** Throws EvaluationError where Terraform would fail, and LimitError past our limits. */
export function callFunction(name: string, args: readonly Value[], host: FunctionHost): Value {
  const definition = DEFINITIONS.get(name.replace(/^core::/, ''));
  if (!definition) {
    return withMarksWithin({ ...unknown(`the function ${code(name)} is not evaluated`), resultOf: name }, args);
  }
  const [fewest, most] = definition.takes;
  if (args.length < fewest || args.length > most) {
    throw new EvaluationError(`${code(name)} is given too ${args.length < fewest ? 'few' : 'many'} arguments`);
  }
  try {
    return run(definition, args, host);
  } catch (error) {
    if (!(error instanceof NotKnown)) throw error;
    return withMarksWithin(unknown(error.message), args);
  }
}

function run(definition: Definition, args: readonly Value[], host: FunctionHost): Value {
  host.charge(args.reduce((steps, value) => steps + stepsFor(value), 1));
  const result = definition.run(new Call(args, host));
  if (result.kind === 'string') checkLength(result.value.length);
  host.charge(stepsFor(result));
  if (definition.inherits === 'none') return result;
  const marked = args.reduce<Value>((value, argument) => inheriting(value, argument), result);
  return definition.inherits === 'outer' ? marked : withMarksWithin(marked, args);
}

function stepsFor(value: Value): number {
  if (value.kind === 'partial') return value.pieces.length;
  return value.kind === 'string' ? Math.floor(value.value.length / CHARACTERS_A_STEP) + (value.pieces?.length ?? 0) : 0;
}

const withMarksWithin = (result: Value, args: readonly Value[]): Value =>
  args.reduce((value, argument) => inheriting(value, summaryOf(argument)), result);
