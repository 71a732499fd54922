// Whether Helm certainly refuses a text as YAML. Our parser follows the YAML standard, and Helm's is more lenient in a
// few places, so not every error of ours is one of Helm's. The lab tests compare the two.
import type { Span } from '../text/span.ts';
import { FlatText, HOLE } from './strings.ts';
import type { Value } from './value.ts';
import { parseYaml, type YamlFailure } from './yaml-document.ts';

export interface YamlSyntaxError {
  /** A clause that says what is wrong. It never quotes the text, which may be a secret. */
  readonly problem: string;
  readonly span?: Span;
}

const MISALIGNED = 'a line is not indented like the entries beside it';

/** The parser's errors that Helm shares. */
const PROBLEMS = new Map([
  ['bad indent', MISALIGNED],
  ['block as implicit key', 'a key stands inside the value of another key'],
  ['multiline implicit key', 'a line is neither an entry nor part of a value'],
  ['missing char', 'a colon, a dash, a quote or a bracket is missing, or a line is indented wrongly'],
  ['unexpected token', 'something stands where YAML does not allow it'],
  ['tab as indent', 'a line is indented with a tab'],
  ['bad scalar start', 'a value starts with a character that must be quoted'],
  ['bad dq escape', 'a backslash in double quotes starts no escape sequence'],
]);

/** Helm takes a quoted scalar whose further lines have any indentation. */
const MULTILINE_QUOTE =
  /(?:^|[:-] )[ \t]*(?:"(?:[^"\\\n]|\\.)*\\?\n(?:[^"\\]|\\[^])*"|'(?:[^'\n]|'')*\n(?:[^']|'')*')[ \t]*(?:#.*)?\r?$/gm;
/** The same holds for a scalar that goes on over several lines between brackets. */
const MULTILINE_BRACKETS = /[:-] +(?:\[[^[\]\n]*\n[^[\]]*\]|\{[^{}\n]*\n[^{}]*\})/g;
/** Helm takes a comment that touches a quote, a bracket, a comma or a block scalar's header, and the escape `\'`. */
const TOLERATED_IN_LINE = /["'[\]{},|>]#|\\'/;
/** Helm takes it for a line break. */
const LONE_CARRIAGE_RETURN = /\r(?!\n)/;
/** An unknown text at the start of a line, or right before a key, may hold any lines or indentation. */
const UNKNOWN_LINES = new RegExp(`^[ \\t]*${HOLE}(?![^\\s:]*:(?:\\s|$))|^${HOLE}`, 'm');
const TOP_LEVEL_KEY = /^[A-Za-z][\w.-]*:(?=\s|$)/gm;
const UNKNOWN_WHOLE_VALUE = new RegExp(`(?<=[:-] +)${HOLE}(?=[ \\t]*\\r?$)`, 'gm');

/** Undefined when the text is valid, or may be for Helm or for some value of its unknown parts. */
export function findYamlSyntaxError(source: Value): YamlSyntaxError | undefined {
  if ((source.kind !== 'string' && source.kind !== 'partial') || source.encodes) return undefined;
  const flat = new FlatText(source);
  const isPartial = source.kind === 'partial';
  const error = findError(flat, flat.text, isPartial);
  const rest = error || !isPartial ? flat.text : blankSectionsWithUnknownLines(flat.text);
  return rest === flat.text ? error : findError(flat, rest, isPartial);
}

/** `text` has the offsets of `flat`. */
function findError(flat: FlatText, text: string, isPartial: boolean): YamlSyntaxError | undefined {
  const failure = findFailure(text);
  const problem = failure && PROBLEMS.get(failure.error);
  if (!problem || failure.offset === undefined) return undefined;

  // The parser often points at the start of the entry before the faulty line.
  const start = failure.offset + Math.max(text.slice(failure.offset).search(/\S/), 0);
  const end = findLineEnd(text, start);
  const upToNextLine = text.slice(0, findLineEnd(text, end + Math.max(text.slice(end).search(/\S/), 0)));
  const line = text.slice(text.lastIndexOf('\n', start) + 1, end);
  if (LONE_CARRIAGE_RETURN.test(text) || endsTopLevelMap(text, line)) return undefined;
  if (TOLERATED_IN_LINE.test(line) || isInFreelyIndentedText(text, failure.offset)) return undefined;
  if (isPartial && (UNKNOWN_LINES.test(upToNextLine) || mayBeValidWhenKnown(text))) return undefined;
  return { problem, span: flat.originOfRange(start, start + text.slice(start, end).trimEnd().length) };
}

/**
 * Unknown lines can affect only the top-level entry in which they stand. Replacing that entry by spaces keeps the
 * offsets of the others, which can then be checked.
 */
function blankSectionsWithUnknownLines(text: string): string {
  const starts = Array.from(text.matchAll(TOP_LEVEL_KEY), ({ index }) => index);
  const head = text.slice(0, starts[0]);
  if (/^[ \t]*[^\s#-]/m.test(head) || !UNKNOWN_LINES.test(text)) return text;
  const free = listFreelyIndentedTexts(text);
  if (free.some(({ 0: match }) => match.search(TOP_LEVEL_KEY) > 0)) return text;
  const sections = starts.map((start, at) => text.slice(start, starts[at + 1]));
  return head + sections.map((each) => (UNKNOWN_LINES.test(each) ? each.replace(/[^\r\n]/g, ' ') : each)).join('');
}

function findFailure(text: string): YamlFailure | undefined {
  const parsed = parseYaml(text);
  return 'error' in parsed ? parsed : undefined;
}

function findLineEnd(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

/** Helm stops reading, without an error, at a line that is indented less than the first. */
const endsTopLevelMap = (text: string, line: string): boolean =>
  line.search(/[^ ]/) < (/^( *)(?!---)[^\s#]/m.exec(text)?.[1]?.length ?? 0);

const listFreelyIndentedTexts = (text: string): RegExpExecArray[] => [
  ...text.matchAll(MULTILINE_QUOTE),
  ...text.matchAll(MULTILINE_BRACKETS),
];

const isInFreelyIndentedText = (text: string, offset: number): boolean =>
  listFreelyIndentedTexts(text).some(({ index, 0: match }) => index <= offset && offset <= index + match.length);

/** An unknown value may be empty or open a block scalar, and then the lines below it belong to it. */
const mayBeValidWhenKnown = (text: string): boolean =>
  ['', '|'].some((value) => findFailure(text.replace(UNKNOWN_WHOLE_VALUE, value)) === undefined);
