import { inheritMarks, unknown } from '../../value/access.ts';
import type { BoolValue, NumberValue, PartialValue, StringValue, UnknownValue, Value } from '../../value/value.ts';
import { EvaluationError } from '../failure.ts';

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;

/** Terraform never writes an exponent. */
export function formatNumber(number: number): string {
  const [mantissa = '', exponent] = String(Math.abs(number)).split('e');
  if (exponent === undefined) return String(number);
  const digits = mantissa.replace('.', '');
  const power = Number(exponent);
  const text = power > 0 ? digits.padEnd(power + 1, '0') : `0.${'0'.repeat(-power - 1)}${digits}`;
  return number < 0 ? `-${text}` : text;
}

export function typeMismatchError(wanted: string, value: Value): EvaluationError {
  const found = value.kind === 'null' ? 'null' : `a ${value.kind === 'partial' ? 'string' : value.kind}`;
  return new EvaluationError(`${wanted} is required, not ${found}`);
}

export function toStringValue(value: Value): StringValue | PartialValue | UnknownValue {
  if (value.kind === 'string' || value.kind === 'partial' || value.kind === 'unknown') return value;
  if (value.kind === 'bool') return { ...value, kind: 'string', value: String(value.value) };
  if (value.kind === 'number') return { ...value, kind: 'string', value: formatNumber(value.value) };
  throw typeMismatchError('a string', value);
}

export function toNumberValue(value: Value): NumberValue | UnknownValue {
  if (value.kind === 'number' || value.kind === 'unknown') return value;
  if (value.kind === 'partial') return unknownWithMarks(value, 'its text is only partly known');
  if (value.kind !== 'string' || !DECIMAL.test(value.value)) throw typeMismatchError('a number', value);
  const number = Number(value.value);
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) return unknownWithMarks(value, 'the number is too large to follow');
  return inheritMarks({ kind: 'number', value: number, origin: value.origin, reference: value.reference }, value);
}

export function toBoolValue(value: Value): BoolValue | UnknownValue {
  if (value.kind === 'bool' || value.kind === 'unknown') return value;
  if (value.kind === 'partial') return unknownWithMarks(value, 'its text is only partly known');
  if (value.kind !== 'string' || !['true', '1', 'false', '0'].includes(value.value))
    throw typeMismatchError('a bool', value);
  const truth = value.value === 'true' || value.value === '1';
  return inheritMarks({ kind: 'bool', value: truth, origin: value.origin, reference: value.reference }, value);
}

const unknownWithMarks = (value: Value, reason: string): UnknownValue =>
  inheritMarks(unknown(reason, { origin: value.origin }), value);
