// Turns the outline of a YAML document into a term for its data, with only the fields that are recorded.
import { parse } from 'yaml';
import { isList, isMap } from '../../../value/plain.ts';
import type { Plain } from '../../../value/value.ts';
import type { Guard } from './lines.ts';
import { type OutlineNode, remainingConditions } from './outline.ts';
import type { FieldShape } from './recorded-fields.ts';
import { joinParts, textToData } from './select.ts';
import { allTerm, ifTerm, matchOperator, type Term, UNKNOWN_TERM } from './term.ts';

const MAX_FLOW_LENGTH = 500;

/** The collection of a loop whose rounds are independent, when this is the condition that such a loop leaves. */
export function repeatedCollection(condition: Term | undefined): Term | undefined {
  const [collection, isRepeatable] = matchOperator('each', condition) ?? [];
  return isRepeatable ? collection : undefined;
}

export function plainToTerm(plain: Plain, convertText: (text: string, key: string) => Term, key = ''): Term {
  if (isList(plain)) return ['list', ...plain.map((item) => plainToTerm(item, convertText, key))];
  if (!isMap(plain)) return typeof plain === 'string' ? convertText(plain, key) : plain;
  return ['dict', ...Object.entries(plain).flatMap(([name, item]) => [name, plainToTerm(item, convertText, name)])];
}

/** Also reads a constant in flow style, such as `["ReadWriteOnce"]`. */
function lineToData(text: Term): Term {
  if (typeof text !== 'string' || !/^[[{]/.test(text) || text.length > MAX_FLOW_LENGTH) return textToData(text);
  try {
    const plain: Plain = parse(text, { logLevel: 'silent', maxAliasCount: 0 });
    return /[\]}]\s*$/.test(text) ? plainToTerm(plain, (each) => each) : UNKNOWN_TERM;
  } catch {
    return UNKNOWN_TERM;
  }
}

/** Text of several lines, or quoted text with a colon, which the outline mistakes for a key. */
function isMisreadText({ kind, key, value }: OutlineNode): boolean {
  const text = kind === 'block' ? value : key;
  const start = matchOperator('cat', text)?.[0] ?? text;
  if (typeof start !== 'string') return false;
  if (kind === 'block') return /^[|>]/.test(start);
  return /^["']/.test(start) && !String(matchOperator('cat', text)?.at(-1) ?? '').endsWith(start.charAt(0));
}

function entryToData(entry: OutlineNode, shape: FieldShape, known: Guard): Term {
  if (entry.kind === 'block') return lineToData(entry.value);
  const inner = entry.kind === 'key' && shape !== true ? (shape[String(entry.key)] ?? true) : shape;
  const content = entry.children.some(isMisreadText)
    ? UNKNOWN_TERM
    : joinParts([lineToData(entry.value), projectEntries(entry.children, inner, known)]);
  return entry.kind === 'item'
    ? ['list', content]
    : ['dict', typeof entry.key === 'string' ? entry.key : textToData(entry.key), content];
}

/**
 * Neighbours that share a condition go under it together, so that a loop prints its lines in the right order.
 * Example: `range .Values.x` around `- --flag` and `- {{ . }}` gives `['for', x, ['list', '--flag', ['item', x]]]`.
 */
function nestUnderConditions(entries: readonly OutlineNode[], shape: FieldShape, known: Guard): Term {
  const runs: { condition: Term | undefined; entries: OutlineNode[] }[] = [];
  for (const entry of entries) {
    const [condition] = remainingConditions(entry.guard, known);
    const last = runs.at(-1);
    if (last && last.condition === condition) last.entries.push(entry);
    else runs.push({ condition, entries: [entry] });
  }
  return joinParts(
    runs.flatMap(({ condition, entries: run }): Term[] => {
      if (condition === undefined) return run.map((entry) => entryToData(entry, shape, known));
      const inner = nestUnderConditions(run, shape, [...known, condition]);
      const collection = repeatedCollection(condition);
      return [collection === undefined ? ifTerm(allTerm([condition]), inner, null) : ['for', collection, inner]];
    }),
  );
}

/**
 * The data that these entries make, given that the `known` conditions hold. A key that the shape leaves out stays in
 * the map with an unknown value, so that a key which is missing from the result is certain to be absent.
 */
export function projectEntries(entries: readonly OutlineNode[], shape: FieldShape, known: Guard): Term {
  const isLeftOut = ({ kind, key }: OutlineNode): boolean =>
    shape !== true && kind === 'key' && typeof key === 'string' && !Object.hasOwn(shape, key);
  const leftOut = [...new Set(entries.filter(isLeftOut).map(({ key }) => key))];
  const kept = entries.filter((entry) => !isLeftOut(entry));
  return joinParts([leftOut.length > 0 ? ['unrecorded', ...leftOut] : null, nestUnderConditions(kept, shape, known)]);
}
