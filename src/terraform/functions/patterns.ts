import type { RE2JS } from 're2js';
import type { Range } from '../../text/span.ts';
import { inheritMarks, mapFromEntries, string, unknown } from '../../value/access.ts';
import { FlatText, HOLE, joinPieces, toPieces } from '../../value/strings.ts';
import type { Piece, Value } from '../../value/value.ts';
import { checkCount, checkLimit } from '../conversion/summary.ts';
import { toStringValue } from '../conversion/primitives.ts';
import { EvaluationError } from '../failure.ts';
import { type FunctionCall, type FunctionTable, requireString, list, UnknownArgumentError, tuple } from './call.ts';
import type { FunctionHost } from './host.ts';
import { loadRe2 } from '../../text/re2.cjs';
import { TextBuilder } from './text.ts';

const MAX_PATTERN_LENGTH = 2000;
/** A search takes time in proportion to the size of the compiled pattern times the length of the text. */
const MAX_WORK = 10_000_000;
const WORK_PER_STEP = 200;

interface Match extends Range {
  /** The capture groups, from group 1. A group that did not take part in the match is undefined. */
  readonly groups: readonly (Range | undefined)[];
}

export function compileRegex(pattern: string): RE2JS {
  checkLimit(pattern.length, MAX_PATTERN_LENGTH, 'characters in a regular expression');
  const re2 = loadRe2();
  try {
    return re2.RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof re2.RE2JSException) throw new EvaluationError('the regular expression is not valid');
    throw error;
  }
}

/** With both a repetition and an alternative, as in `a*b|a`, each search may read to the end however early it matches. */
function mayReadPastMatch(source: string): boolean {
  const operators = source.replace(/\\./g, '');
  return /[*+]|,\}/.test(operators) && /\||\)[?*+{]/.test(operators);
}

function findMatches(pattern: RE2JS, text: string, host: FunctionHost, maxMatches = Infinity): Match[] {
  const work = pattern.programSize() * (text.length + WORK_PER_STEP);
  checkLimit(work, MAX_WORK, 'steps in matching a regular expression');
  host.spendSteps(Math.ceil(work / WORK_PER_STEP));
  const rereads = mayReadPastMatch(pattern.pattern());
  let totalWork = work;
  const matcher = pattern.matcher(text);
  const matches: Match[] = [];
  while (matches.length < maxMatches && matcher.find()) {
    if (rereads && matches.length > 0) totalWork += pattern.programSize() * (text.length - matcher.start());
    checkLimit(totalWork, MAX_WORK, 'steps in matching a regular expression');
    // Go passes over an empty match right after another.
    if (matcher.end() === matches.at(-1)?.end) continue;
    const groups = Array.from({ length: pattern.groupCount() }, (_, at) =>
      matcher.start(at + 1) < 0 ? undefined : { start: matcher.start(at + 1), end: matcher.end(at + 1) },
    );
    matches.push({ start: matcher.start(), end: matcher.end(), groups });
  }
  host.spendSteps(matches.length);
  return matches;
}

/** What `regex` gives for each match: its text, a list of its groups or a map of its named groups. */
function findCaptures(call: FunctionCall, maxMatches?: number): Value[] {
  const pattern = compileRegex(call.text(0));
  const names = Object.entries(pattern.namedGroups());
  if (names.length > 0 && names.length < pattern.groupCount()) {
    throw new EvaluationError('a pattern cannot mix named and unnamed groups');
  }
  const flat = new FlatText(requireString(call.value(1)));
  const captureValue = (range: Range | undefined): Value =>
    range ? joinPieces(flat.piecesIn(range.start, range.end)) : { kind: 'null' };
  return findMatches(pattern, flat.text, call.host, maxMatches).map((match) => {
    if (match.groups.length === 0) return captureValue(match);
    if (names.length === 0) return tuple(match.groups.map(captureValue));
    return mapFromEntries(
      names.map(([name, group]) => ({ key: string(name), value: captureValue(match.groups[group - 1]) })),
    );
  });
}

function substitute(flat: FlatText, matches: readonly Match[], replacementFor: (match: Match) => Piece[]): Value {
  const builder = new TextBuilder();
  // The replacement applies inside a hole too, so it no longer stands for what it did.
  const changed = (piece: Piece): Piece =>
    'hole' in piece ? { hole: inheritMarks(unknown(new UnknownArgumentError(piece.hole).message), piece.hole) } : piece;
  let start = 0;
  for (const match of matches) {
    builder.add(flat.piecesIn(start, match.start).map(changed));
    builder.add(replacementFor(match));
    start = match.end;
  }
  builder.add(flat.piecesIn(start, flat.text.length).map(changed));
  return builder.finish();
}

function replacePattern(call: FunctionCall, source: string): Value {
  const pattern = compileRegex(source);
  const flat = new FlatText(requireString(call.value(0)));
  const replacement = requireString(call.value(2));
  // Text stands at the even places, and `$$`, `$1` or `${name}` at the odd ones.
  const parts = replacement.value.split(/(\$(?:\$|\w+|\{\w+\}))/);
  const names = new Map(Object.entries(pattern.namedGroups()));
  const matches = findMatches(pattern, flat.text, call.host);
  checkCount(matches.length * parts.length);
  const expand = (part: string, at: number, match: Match): Piece[] => {
    if (at % 2 === 0 || part === '$$') return [{ text: at % 2 === 0 ? part : '$', sensitive: replacement.sensitive }];
    const name = part.replace(/[${}]/g, '');
    const group = /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (names.get(name) ?? Infinity);
    const range = group === 0 ? match : match.groups[group - 1];
    return range ? flat.piecesIn(range.start, range.end) : [];
  };
  return substitute(flat, matches, (match) => parts.flatMap((part, at) => expand(part, at, match)));
}

/** Whether an occurrence could lie partly in a hole and partly in the known text beside it. */
function mayStraddleHole(text: string, search: string): boolean {
  if (search === '' || search.length > 100) return true;
  const runs = text.split(HOLE);
  for (let length = 1; length < search.length; length++) {
    const [head, tail] = [search.slice(0, length), search.slice(length)];
    if (runs.slice(0, -1).some((run) => run.endsWith(head))) return true;
    if (runs.slice(1).some((run) => run.startsWith(tail) || (run !== '' && tail.startsWith(run)))) return true;
  }
  return false;
}

function replaceText(call: FunctionCall, search: string): Value {
  const source = call.template(0);
  const flat = new FlatText(source);
  if (source.kind === 'partial' && mayStraddleHole(flat.text, search)) throw new UnknownArgumentError(source);
  const replacement = toPieces(toStringValue(call.value(2)));
  const before = search === '' ? ['', ...Array.from(flat.text)] : flat.text.split(search).slice(0, -1);
  if (before.length === 0 && source.kind === 'string') return source;
  checkCount(before.length);
  let end = 0;
  const matches = before.map((run) => {
    end += run.length + search.length;
    return { start: end - search.length, end, groups: [] };
  });
  return substitute(flat, matches, () => replacement);
}

export const PATTERNS: FunctionTable = {
  regex: {
    arity: [2, 2],
    run(call) {
      const [first] = findCaptures(call, 1);
      if (!first) throw new EvaluationError('the pattern does not match');
      return first;
    },
  },
  regexall: { arity: [2, 2], run: (call) => list(findCaptures(call)) },
  replace: {
    arity: [3, 3],
    run(call) {
      const search = call.text(1);
      const isPattern = search.length > 1 && search.startsWith('/') && search.endsWith('/');
      return isPattern ? replacePattern(call, search.slice(1, -1)) : replaceText(call, search);
    },
  },
};
