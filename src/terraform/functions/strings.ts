import { afterLeadingSpace, beforeTrailingSpace } from '../../hcl/characters.ts';
import { string, unknown } from '../../value/access.ts';
import { FlatText, HOLE, joinPieces, toPieces } from '../../value/strings.ts';
import type { PartialValue, StringValue, Value } from '../../value/value.ts';
import { checkCount, checkLength, summariseValue } from '../conversion/summary.ts';
import { mayHideDocuments } from '../../value/yaml-stream.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import {
  bool,
  type FunctionCall,
  requireClosed,
  type FunctionDefinition,
  type FunctionTable,
  itemsWithMarks,
  requireString,
  list,
  UnknownArgumentError,
  defineTextFunction,
} from './call.ts';
import { splitGraphemes, TextBuilder } from './text.ts';

type Text = StringValue | PartialValue;

/** A part of a string, which still knows where it was typed. */
function sliceText(source: Text, bounds: (text: string) => readonly [number, number]): Text {
  const flat = new FlatText(source);
  const [start, end] = bounds(flat.text);
  if (start === 0 && end >= flat.text.length) return source;
  return joinPieces(flat.piecesIn(start, end), { origin: source.origin });
}

/** Trimming white space leaves what encoded text stands for as it is, unless it ends in a block scalar. */
const defineTrimFunction = (bounds: (text: string) => readonly [number, number]): FunctionDefinition => ({
  arity: [1, 1],
  inherits: 'outer',
  run(call) {
    const source = call.template(0);
    const trimmed = sliceText(source, bounds);
    const { encodes } = source;
    const survives = encodes && (encodes.format === 'json' || !new FlatText(source).text.includes('|'));
    if (survives) return { ...trimmed, encodes };
    return encodes && summariseValue(source).assumed ? { ...trimmed, assumed: true } : trimmed;
  },
});

function beforeTrailingNewlines(text: string): number {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return end;
}

/** Whether a string starts, or ends, with some text. The known end of a partial string may be enough to tell. */
function hasAffix(source: Text, affix: string, side: 'start' | 'end'): boolean {
  const runs = source.kind === 'string' ? [source.value] : new FlatText(source).text.split(HOLE);
  const run = (side === 'start' ? runs[0] : runs.at(-1)) ?? '';
  const has = (text: string, part: string): boolean => (side === 'start' ? text.startsWith(part) : text.endsWith(part));
  if (has(run, affix)) return true;
  if (source.kind === 'partial' && has(affix, run)) throw new UnknownArgumentError(source);
  return false;
}

function indent(call: FunctionCall): Value {
  const width = call.integer(0);
  if (width < 0) throw new EvaluationError('the indentation must not be negative');
  const source = call.template(1);
  const flat = new FlatText(source);
  const builder = new TextBuilder();
  checkLength(width);
  const padding = ' '.repeat(width);
  let start = 0;
  for (let end = flat.text.indexOf('\n') + 1; end > 0; end = flat.text.indexOf('\n', end) + 1) {
    builder.add(flat.piecesIn(start, end));
    builder.write(padding);
    start = end;
  }
  builder.add(flat.piecesIn(start, flat.text.length));
  return builder.finish({ origin: source.origin });
}

function join(call: FunctionCall): Value {
  const given = call.value(1);
  if (given.kind === 'unknown') return { ...unknown(given.reason), separator: call.value(0) };
  const separator = toPieces(toStringValue(call.value(0)));
  const items = call.args.slice(1).flatMap((_, at) => itemsWithMarks(requireClosed(call.list(at + 1))));
  const builder = new TextBuilder();
  items.forEach((item, at) => {
    if (at > 0) builder.add(separator);
    builder.add(toPieces(toStringValue(item)));
  });
  // `join("", aws_iam_role.x[*].arn)` is the old way to write `one(...)`.
  const [only] = items;
  return only && items.length === 1 ? toStringValue(only) : builder.finish();
}

function split(call: FunctionCall): Value {
  const separator = call.text(0);
  // A file of manifests is often a template. What it interpolates within a line is taken to hold no `---`.
  const isManifests = separator.trim() === '---' && !mayHideDocuments(call.value(1));
  const flat = new FlatText(isManifests ? call.template(1) : requireString(call.value(1)));
  const parts = separator === '' ? Array.from(flat.text) : flat.text.split(separator);
  checkCount(parts.length);
  call.host.spendSteps(parts.length);
  let start = 0;
  const items = parts.map((part) => {
    const end = start + part.length;
    const item = joinPieces(flat.piecesIn(start, end), { origin: flat.originOfRange(start, end) });
    start = end + separator.length;
    return item;
  });
  return list(items);
}

function substr(call: FunctionCall): Value {
  const source = requireString(call.value(0));
  const [offset, length] = [call.integer(1), call.integer(2)];
  const characters = splitGraphemes(source.value, call.host);
  const first = offset < 0 ? Math.max(characters.length + offset, 0) : offset;
  const start = characters.slice(0, first).join('').length;
  // Terraform also reads a length of 0 as "the rest" when the offset counts from the end.
  const takesRest = length < 0 || (length === 0 && offset < 0);
  const taken = characters.slice(first, takesRest ? undefined : first + length).join('');
  return sliceText(source, () => [start, start + taken.length]);
}

function trim(call: FunctionCall): Value {
  const unwanted = new Set(call.text(1));
  return sliceText(requireString(call.value(0)), (text) => {
    const points = Array.from(text);
    const first = points.findIndex((point) => !unwanted.has(point));
    if (first < 0) return [0, 0];
    const last = points.findLastIndex((point) => !unwanted.has(point));
    return [points.slice(0, first).join('').length, points.slice(0, last + 1).join('').length];
  });
}

/** Go maps each character to one character, so `ß` stays as it is. */
function changeCase(text: string, change: (text: string) => string): string {
  return text.replace(/[ -~]+|[^]/gu, (run) => (change(run).length === run.length ? change(run) : run));
}

const upper = (text: string): string => changeCase(text, (run) => run.toUpperCase());

export const STRINGS: FunctionTable = {
  chomp: defineTrimFunction((text) => [0, beforeTrailingNewlines(text)]),
  endswith: { arity: [2, 2], run: (call) => bool(hasAffix(call.template(0), call.text(1), 'end')) },
  indent: { arity: [2, 2], run: indent },
  join: { arity: [2, Infinity], run: join },
  lower: defineTextFunction((text) => changeCase(text.replaceAll('İ', 'i'), (run) => run.toLowerCase())),
  split: { arity: [2, 2], run: split },
  startswith: { arity: [2, 2], run: (call) => bool(hasAffix(call.template(0), call.text(1), 'start')) },
  strcontains: {
    arity: [2, 2],
    run(call) {
      const source = call.template(0);
      const found = new FlatText(source).text.includes(call.text(1));
      if (!found && source.kind === 'partial') throw new UnknownArgumentError(source);
      return bool(found);
    },
  },
  strrev: { arity: [1, 1], run: (call) => string(splitGraphemes(call.text(0), call.host).toReversed().join('')) },
  substr: { arity: [3, 3], run: substr },
  title: defineTextFunction((text) => text.replace(/(?<=^|\p{White_Space}|[!-/:-@[-^`{-~])\p{L}/gu, upper)),
  trim: { arity: [2, 2], run: trim },
  trimprefix: {
    arity: [2, 2],
    run(call) {
      const [source, prefix] = [call.template(0), call.text(1)];
      return hasAffix(source, prefix, 'start') ? sliceText(source, (text) => [prefix.length, text.length]) : source;
    },
  },
  trimspace: defineTrimFunction((text) => [afterLeadingSpace(text), beforeTrailingSpace(text)]),
  trimsuffix: {
    arity: [2, 2],
    run(call) {
      const [source, suffix] = [call.template(0), call.text(1)];
      return hasAffix(source, suffix, 'end') ? sliceText(source, (text) => [0, text.length - suffix.length]) : source;
    },
  },
  upper: defineTextFunction(upper),
};
