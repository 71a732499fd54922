import { toNumberValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import {
  type FunctionCall,
  requireClosed,
  type FunctionDefinition,
  type FunctionTable,
  requireKnown,
  UnknownArgumentError,
  number,
} from './call.ts';

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

const defineUnary = (compute: (value: number) => number): FunctionDefinition => ({
  arity: [1, 1],
  run: (call) => number(compute(call.number(0))),
});

const defineVariadic = (choose: (a: number, b: number) => number): FunctionDefinition => ({
  arity: [1, Infinity],
  run: (call) => number(call.args.map((_, at) => call.number(at)).reduce((a, b) => choose(a, b))),
});

function parseInteger(call: FunctionCall): number {
  const base = call.integer(1);
  const text = call.text(0);
  const unsigned = text.replace(/^[-+]/, '');
  const digits = Array.from(base <= 36 ? unsigned.toLowerCase() : unsigned, (digit) => DIGITS.indexOf(digit));
  const isValid = base >= 2 && base <= DIGITS.length && digits.every((digit) => digit >= 0 && digit < base);
  if (!isValid || digits.length === 0 || call.value(0).kind !== 'string') {
    throw new EvaluationError('it is not the text of a whole number in that base');
  }
  return digits.reduce((value, digit) => value * base + digit) * (text.startsWith('-') ? -1 : 1);
}

function sum(call: FunctionCall): number {
  const terms = requireClosed(call.list(0)).items.map((item) => requireKnown(toNumberValue(item)).value);
  if (terms.length === 0) throw new EvaluationError('an empty list has no sum');
  const total = terms.reduce((a, b) => a + b);
  // Terraform's decimals are exact where doubles drift: 0.1 + 0.2 is 0.3.
  return terms.every(Number.isInteger) ? total : Number(total.toPrecision(15));
}

function power(call: FunctionCall): number {
  const [base, exponent] = [call.number(0), call.number(1)];
  // Go and JavaScript may round the last digit differently.
  if (!Number.isInteger(base) || !Number.isInteger(exponent) || exponent < 0) {
    throw new UnknownArgumentError('only whole powers are evaluated');
  }
  return base ** exponent;
}

export const NUMBERS: FunctionTable = {
  abs: defineUnary(Math.abs),
  ceil: defineUnary(Math.ceil),
  floor: defineUnary(Math.floor),
  max: defineVariadic(Math.max),
  min: defineVariadic(Math.min),
  parseint: { arity: [2, 2], run: (call) => number(parseInteger(call)) },
  pow: { arity: [2, 2], run: (call) => number(power(call)) },
  signum: { arity: [1, 1], run: (call) => number(Math.sign(call.integer(0))) },
  sum: { arity: [1, 1], run: (call) => number(sum(call)) },
};
