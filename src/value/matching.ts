// Comparing strings of which parts are unknown.
import { groupBy } from '../util/group.ts';
import { spanKey } from '../text/span.ts';
import { formatPath, possibleValues, textOf } from './access.ts';
import { FlatText, HOLE, toPieces } from './strings.ts';
import type { Value } from './value.ts';

export interface MatchOptions {
  /** `*` and `?` in the pattern stand for any text and any character. */
  readonly wildcards?: boolean;
  readonly ignoreCase?: boolean;
}

/** Far longer than any subject, action or name. */
const MAX_MATCH_LENGTH = 1000;
const PATTERN_SYNTAX = /[*?{]/;
const ANY_CHARACTER = '\uFFFD';

/** With each unknown part as one `HOLE`. */
export const flatText = (value: Value): string => textOf(value) ?? new FlatText(value).text;

/** Whether some text fits both, a hole standing for any run of characters. */
function patternsOverlap(left: string, right: string): boolean {
  // Most pairs are told apart by how they begin, before either has a hole.
  for (let at = 0; left[at] !== HOLE && right[at] !== HOLE; at++) {
    if (at === left.length || at === right.length) return left.length === right.length;
    if (left[at] !== right[at] && left[at] !== ANY_CHARACTER) return false;
  }
  let above: boolean[] = [];
  for (let row = 0; row <= left.length; row++) {
    const here: boolean[] = [];
    for (let column = 0; column <= right.length; column++) {
      const a = left[row - 1];
      const b = right[column - 1];
      const pairs = (a === b || a === ANY_CHARACTER) && above[column - 1];
      // A hole may end, or take in what the other side has.
      const nearHole = a === HOLE || b === HOLE;
      const fromAbove = above[column] && nearHole;
      const fromLeft = here[column - 1] && nearHole;
      here.push(Boolean(row + column === 0 || pairs || fromAbove || fromLeft));
    }
    above = here;
  }
  return above[right.length] === true;
}

function mayMatchOne(pattern: Value, text: Value, { wildcards, ignoreCase }: MatchOptions): boolean {
  const fold = (value: Value): string => (ignoreCase ? flatText(value).toLowerCase() : flatText(value));
  const [written, subject] = [fold(pattern), fold(text)];
  if (written.length > MAX_MATCH_LENGTH || subject.length > MAX_MATCH_LENGTH) return true;
  if (!PATTERN_SYNTAX.test(written)) return patternsOverlap(written, subject);
  // IAM fills in a policy variable, which `aws_iam_policy_document` spells with `&`.
  const filled = written.replace(/[$&]\{[^}]*\}/g, HOLE);
  return patternsOverlap(wildcards ? filled.replaceAll('*', HOLE).replaceAll('?', ANY_CHARACTER) : filled, subject);
}

/** False only when they differ whatever the unknown parts turn out to be. */
export const mayMatch = (pattern: Value, text: Value, matching: MatchOptions = {}): boolean =>
  possibleValues(pattern).some((one) => possibleValues(text).some((other) => mayMatchOne(one, other, matching)));

/** The same text for two unknown values that are certainly equal. Undefined when nothing tells. */
export function identifyUnknown(value: Value): string | undefined {
  const { reference, origin } = value;
  if (reference) return `${reference.address}.${formatPath(reference.path)}`;
  return (value.kind === 'unknown' ? value.identity : undefined) ?? (origin && spanKey(origin));
}

function canonicalText(value: Value): string | undefined {
  const pieces = toPieces(value).map((piece) => {
    if (!('hole' in piece)) return piece.text;
    const identity = identifyUnknown(piece.hole);
    return identity && `${HOLE}${identity}${HOLE}`;
  });
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

/** The same text, with the same unknowns in the same places. */
export function isSameText(a: Value, b: Value): boolean {
  const text = canonicalText(a);
  return text !== undefined && text === canonicalText(b);
}

/** True only when they match whatever the unknown parts turn out to be. */
export function certainlyMatches(pattern: Value, text: Value, matching: MatchOptions = {}): boolean {
  const [written, subject] = [textOf(pattern), textOf(text)];
  if (written === undefined || subject === undefined) return isSameText(pattern, text);
  const isPlain = !written.includes('{') && Math.max(written.length, subject.length) <= MAX_MATCH_LENGTH;
  return isPlain && mayMatch(pattern, text, matching);
}

/** Finds the items that may have a name, without going through them all. */
export function indexByName<Item>(items: readonly Item[], nameOf: (item: Item) => Value): (name: Value) => Item[] {
  const byText = groupBy(items, (item) => textOf(nameOf(item)));
  return (name) => {
    const text = textOf(name);
    const candidates = text === undefined ? items : [...(byText.get(text) ?? []), ...(byText.get(undefined) ?? [])];
    return candidates.filter((item) => mayMatch(nameOf(item), name));
  };
}
