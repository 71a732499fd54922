// The template functions that charts of plain manifests commonly use. Any other gives an unknown value.
import { fromPlain, inheritMarks, mapFromEntries, string, textOf, unknown, valueAt } from '../../value/access.ts';
import { FlatText, joinPieces, toPieces } from '../../value/strings.ts';
import type { Piece, Value } from '../../value/value.ts';

export const NOT_EVALUATED = unknown('the template computes it');

const NULL: Value = { kind: 'null' };
const MAX_INDENT = 200;

/** Gives undefined when it cannot tell. */
type TemplateFunction = (first: Value, second: Value, all: readonly Value[]) => Value | boolean | undefined;

/** Undefined when that is unknown. */
export function isTruthy(value: Value): boolean | undefined {
  if (value.kind === 'unknown') return undefined;
  if (value.kind === 'partial') return value.pieces.some((piece) => 'text' in piece && piece.text !== '') || undefined;
  if (value.kind === 'null') return false;
  if (value.kind !== 'list' && value.kind !== 'map') return Boolean(value.value);
  const items = value.kind === 'list' ? value.items : Array.from(value.entries.values(), (entry) => entry.value);
  return items.some(({ conditional }) => !conditional) || (value.open ? undefined : false);
}

const negate = (truth: boolean | undefined): boolean | undefined => (truth === undefined ? undefined : !truth);

function choose(condition: Value, ifTrue: Value, ifFalse: Value): Value | undefined {
  const truth = isTruthy(condition);
  return truth === undefined ? undefined : inheritMarks(truth ? ifTrue : ifFalse, { assumed: condition.assumed });
}

/** `and` and `or` give the first argument that decides the result. */
function findDeciding(all: readonly Value[], decisive: boolean): Value | undefined {
  const found = all.find((value) => isTruthy(value) !== !decisive) ?? all.at(-1);
  return found && (isTruthy(found) !== undefined || found === all.at(-1)) ? found : undefined;
}

function equalsAny([first, ...others]: readonly Value[]): boolean | undefined {
  const texts = [first, ...others].map((value) => (value?.kind === 'null' ? null : textOf(value)));
  return texts.includes(undefined) ? undefined : texts.slice(1).includes(texts[0]);
}

/** The quotes stand in the text, so a value that would need escapes is left unknown. */
function quote(value: Value, mark: string): Value {
  const pieces = toPieces(value.kind === 'null' ? string('') : value).map((piece): Piece => {
    const isPlain = 'hole' in piece ? piece.hole.kind === 'unknown' : !/["'\\\n]/.test(piece.text);
    return isPlain ? piece : { hole: NOT_EVALUATED };
  });
  return joinPieces([{ text: mark }, ...pieces, { text: mark }]);
}

function indent(width: Value, text: Value, start: string): Value | undefined {
  if (width.kind !== 'number' || !(width.value >= 0 && width.value <= MAX_INDENT)) return undefined;
  const margin = { text: ' '.repeat(width.value) };
  const flat = new FlatText(text);
  const pieces: Piece[] = [{ text: start }];
  let offset = 0;
  for (const line of flat.text.split('\n')) {
    pieces.push(margin, ...flat.piecesIn(offset, Math.min(offset + line.length + 1, flat.text.length)));
    offset += line.length + 1;
  }
  return joinPieces(pieces);
}

function printf([format, ...args]: readonly Value[]): Value | undefined {
  const runs = textOf(format)?.split(/%[sdv]/);
  if (runs?.length !== args.length + 1 || runs.some((run) => run.includes('%'))) return undefined;
  if (args.some(({ kind }) => kind === 'null' || kind === 'list' || kind === 'map')) return undefined;
  return joinPieces(runs.flatMap((text, at) => [{ text }, ...(args[at] ? toPieces(args[at]) : [])]));
}

/** For a function of strings. A value that it leaves as it is keeps its origin. */
const onTexts =
  (compute: (last: string, first: string) => string | boolean): TemplateFunction =>
  (first, _second, all) => {
    const last = all.at(-1);
    const text = textOf(last);
    if (text === undefined || all.some((value) => textOf(value) === undefined)) return undefined;
    const result = compute(text, textOf(first) ?? '');
    return result === text && last?.kind === 'string'
      ? last
      : all.reduce<Value>((value, each) => inheritMarks(value, each), fromPlain(result));
  };

function lookUp([target, ...keys]: readonly Value[]): Value | undefined {
  const path = keys.flatMap((key) => (key.kind === 'string' || key.kind === 'number' ? [key.value] : []));
  return path.length === keys.length ? (valueAt(target, path) ?? NULL) : undefined;
}

function buildDict(all: readonly Value[]): Value | undefined {
  const entries = all.flatMap((key, at) =>
    at % 2 === 0 && key.kind === 'string' ? [{ key, value: all[at + 1] ?? NULL }] : [],
  );
  return entries.length * 2 === all.length ? mapFromEntries(entries) : undefined;
}

const embed: TemplateFunction = (value) => joinPieces([{ hole: value }]);

const FUNCTIONS = new Map<string, TemplateFunction>(
  Object.entries({
    and: (_first, _second, all) => findDeciding(all, false),
    or: (_first, _second, all) => findDeciding(all, true),
    not: (value) => negate(isTruthy(value)),
    empty: (value) => negate(isTruthy(value)),
    eq: (_first, _second, all) => equalsAny(all),
    ne: (_first, _second, all) => negate(equalsAny(all)),
    default: (fallback, value) => choose(value, value, fallback),
    ternary: (ifTrue, ifFalse, all) => choose(all[2] ?? NOT_EVALUATED, ifTrue, ifFalse),
    required: (_message, value) => value,
    quote: (value) => quote(value, '"'),
    squote: (value) => quote(value, "'"),
    indent: (width, text) => indent(width, text, ''),
    nindent: (width, text) => indent(width, text, '\n'),
    toYaml: embed,
    toJson: embed,
    printf: (_first, _second, all) => printf(all),
    index: (_first, _second, all) => lookUp(all),
    dict: (_first, _second, all) => buildDict(all),
    list: (_first, _second, items) => ({ kind: 'list', items }),
    hasKey: (map, key) =>
      map.kind === 'map' && !map.open && key.kind === 'string' ? map.entries.has(key.value) : undefined,
    contains: onTexts((text, part) => text.includes(part)),
    lower: onTexts((text) => text.toLowerCase()),
    trim: onTexts((text) => text.trim()),
    trimSuffix: onTexts((text, suffix) => (suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text)),
    trunc: onTexts((text, length) => (Number(length) < 0 ? text.slice(Number(length)) : text.slice(0, Number(length)))),
  } satisfies Record<string, TemplateFunction>),
);

export function callTemplateFunction(name: string, args: readonly Value[]): Value {
  const [first = NULL, second = NULL] = args;
  const result = FUNCTIONS.get(name)?.(first, second, args) ?? NOT_EVALUATED;
  return typeof result === 'boolean' ? fromPlain(result, { assumed: args.some(({ assumed }) => assumed) }) : result;
}
