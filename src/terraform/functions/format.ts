import { inheritMarks, unknown } from '../../value/access.ts';
import { FlatText, toPieces } from '../../value/strings.ts';
import type { Piece, StringValue, Value } from '../../value/value.ts';
import { checkLength, summariseValue } from '../conversion/summary.ts';
import { formatNumber, toBoolValue, toNumberValue, toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import {
  type FunctionCall,
  requireClosed,
  type FunctionTable,
  itemsWithMarks,
  requireKnown,
  requireInteger,
  requireString,
  list,
  UnknownArgumentError,
} from './call.ts';
import type { FunctionHost } from './host.ts';
import { encodeJson, quoteJson } from './json.ts';
import { splitGraphemes, TextBuilder } from './text.ts';

const VERB = /%(?:%|([-+ #0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;
const RADIXES = new Map(Object.entries({ b: 2, o: 8, d: 10, x: 16, X: 16 }));

interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
}

function padToWidth(text: string, { flags, width }: Verb, host: FunctionHost): string {
  if (width === 0) return text;
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(width - splitGraphemes(text, host).length, 0));
  return flags.includes('-') ? text + padding : padding + text;
}

/** Zeros go between the sign and the digits. */
function addSignAndPadding(digits: string, isNegative: boolean, verb: Verb): string {
  const sign = isNegative ? '-' : (['+', ' '].find((flag) => verb.flags.includes(flag)) ?? '');
  if (verb.flags.includes('-')) return (sign + digits).padEnd(verb.width);
  return verb.flags.includes('0')
    ? sign + digits.padStart(verb.width - sign.length, '0')
    : (sign + digits).padStart(verb.width);
}

function formatInteger(value: Value, radix: number, verb: Verb): string {
  const integer = requireInteger(value);
  if (verb.flags.includes('#') || verb.precision !== undefined || !Number.isSafeInteger(integer))
    throw unsupportedFormatError();
  const digits = Math.abs(integer).toString(radix);
  return addSignAndPadding(verb.letter === 'X' ? digits.toUpperCase() : digits, integer < 0, verb);
}

function formatDecimal(value: Value, verb: Verb): string {
  const number = requireKnown(toNumberValue(value)).value;
  const places = verb.precision ?? 6;
  const [whole = '', fraction = ''] = formatNumber(Math.abs(number)).split('.');
  if (fraction.length <= places) {
    return addSignAndPadding(places === 0 ? whole : `${whole}.${fraction.padEnd(places, '0')}`, number < 0, verb);
  }
  // Which way a tie goes depends on digits that a double does not have.
  if (fraction.slice(places) === '5' || places > 15) throw unsupportedFormatError();
  return addSignAndPadding(Math.abs(number).toFixed(places), number < 0, verb);
}

const unsupportedFormatError = (): UnknownArgumentError => new UnknownArgumentError('its format is not evaluated');

function formatText(value: Value, verb: Verb, host: FunctionHost): string {
  const radix = RADIXES.get(verb.letter);
  if (radix) return formatInteger(value, radix, verb);
  switch (verb.letter) {
    case 'f':
      return formatDecimal(value, verb);
    case 't':
      return String(requireKnown(toBoolValue(value)).value);
    case 's':
    case 'q': {
      const whole = requireString(value).value;
      const text = verb.precision ? splitGraphemes(whole, host).slice(0, verb.precision).join('') : whole;
      return padToWidth(verb.letter === 'q' ? quoteJson(text) : text, verb, host);
    }
    case 'v': {
      const isPlain = !verb.flags.includes('#');
      // Past these bounds Go writes an exponent.
      const magnitude = value.kind === 'number' && isPlain ? Math.abs(value.value) || 1 : 1;
      if (magnitude < 1e-4 || magnitude >= 1e6) throw unsupportedFormatError();
      return padToWidth(
        requireString(isPlain && value.kind === 'string' ? value : encodeJson(value)).value,
        verb,
        host,
      );
    }
    default:
      throw 'eEgG'.includes(verb.letter)
        ? unsupportedFormatError()
        : new EvaluationError('the format has an unknown verb');
  }
}

function formatValue(value: Value, verb: Verb, host: FunctionHost): Piece[] {
  if (value.kind === 'null' && verb.letter !== 'v') throw new EvaluationError('null cannot be formatted');
  const isText = value.kind === 'string' || value.kind === 'partial' || value.kind === 'unknown';
  const isBare = verb.flags === '' && verb.width === 0 && verb.precision === undefined;
  if (isBare && (verb.letter === 's' || (verb.letter === 'v' && isText))) return toPieces(toStringValue(value));
  const { sensitive, size } = summariseValue(value);
  host.spendSteps(size);
  try {
    return [{ text: formatText(value, verb, host), origin: value.origin, sensitive }];
  } catch (error) {
    if (error instanceof UnknownArgumentError) return [{ hole: inheritMarks(unknown(error.message), { sensitive }) }];
    throw error;
  }
}

function format(pattern: StringValue, values: readonly Value[], host: FunctionHost): Value {
  const flat = new FlatText(pattern);
  const builder = new TextBuilder();
  let start = 0;
  let next = 0;
  let used = 0;
  for (const match of flat.text.matchAll(VERB)) {
    const [text, flags = '', width, precision, position, letter] = match;
    builder.add(flat.piecesIn(start, text === '%%' ? match.index + 1 : match.index));
    start = match.index + text.length;
    if (text === '%%') continue;
    if (position) next = Number(position) - 1;
    const value = values[next++];
    if (!letter || !value) throw new EvaluationError('the format is not valid or needs more arguments');
    used = Math.max(used, next);
    const verb = { letter, flags, width: Number(width ?? 0), precision: precision ? Number(precision) : undefined };
    checkLength(verb.width + (verb.precision ?? 0));
    builder.add(formatValue(value, verb, host));
  }
  if (used < values.length) throw new EvaluationError('the format is given too many arguments');
  builder.add(flat.piecesIn(start, flat.text.length));
  return builder.finish();
}

function formatlist(call: FunctionCall): Value {
  const pattern = requireString(call.value(0));
  // An unknown argument may be a list, of any length.
  const columns = call.args
    .slice(1)
    .map((value) => (value.kind === 'list' ? itemsWithMarks(requireClosed(value)) : requireKnown(value)));
  const [length = 1, other] = new Set(columns.flatMap((column) => (Array.isArray(column) ? [column.length] : [])));
  if (other !== undefined) throw new EvaluationError('the lists differ in length');
  let total = 0;
  const items = Array.from({ length }, (_, at) => {
    const row = columns.flatMap((column) => (Array.isArray(column) ? column.slice(at, at + 1) : [column]));
    const item = format(pattern, row, call.host);
    const pieces = toPieces(item);
    call.host.spendSteps(pieces.length);
    for (const piece of pieces) total += 'hole' in piece ? 1 : piece.text.length;
    checkLength(total);
    return item;
  });
  return list(items);
}

export const FORMAT_FUNCTIONS: FunctionTable = {
  format: { arity: [1, Infinity], run: (call) => format(requireString(call.value(0)), call.args.slice(1), call.host) },
  formatlist: { arity: [1, Infinity], run: formatlist },
};
