import { fold, member } from './fold.ts';
import type { Guard } from './lines.ts';
import { type Entry, without } from './outline.ts';
import { all, choice, isOperation, match, operandsOf, type Term, UNKNOWN } from './term.ts';

const WRAPPERS = new Set(['quote', 'squote', 'toString', 'toYaml', 'tpl', 'cat', 'trim']);

/** A term without the functions that only print it, and their names. `"{{ . }}"` counts as `quote`. */
export function unwrap(term: Term): { core: Term; wrappers: string[] } {
  if (!isOperation(term) || !WRAPPERS.has(term[0])) return { core: term, wrappers: [] };
  const operands = operandsOf(term);
  const [first = null, second = null, third] = operands;
  const inQuotes = operands.length === 3 && (first === '"' || first === "'") && third === first;
  if (!inQuotes && operands.length !== 1) return { core: term, wrappers: [] };
  const { core, wrappers } = unwrap(inQuotes ? second : first);
  return { core, wrappers: [inQuotes ? 'quote' : term[0], ...wrappers] };
}

/** The data that YAML reads where this text is printed. */
export function dataOf(text: Term): Term {
  if (text === '{}') return ['dict'];
  if (text === '[]') return ['list'];
  const [condition, then = null, otherwise = null] = match('if', text) ?? [];
  if (condition !== undefined && !match('if', then) && !match('if', otherwise)) {
    return choice(condition, dataOf(then), dataOf(otherwise));
  }
  const quoted = match('quote', text)?.[0] ?? match('squote', text)?.[0];
  if (quoted !== undefined) return ['cat', quoted];
  return match('toYaml', text)?.[0] ?? fold('scalar', [text]);
}

/** The map or list that a `range` copies out entry by entry, when this entry is all that it prints of each. */
export function copiedCollection(entry: Entry): Term | undefined {
  const [child] = entry.children;
  const holder = entry.kind === 'item' && entry.children.length === 1 && child?.kind === 'block' ? child : entry;
  const collection = match('item', unwrap(holder.value).core)?.[0];
  if (entry.kind === 'item') return collection;
  return collection === match('key', unwrap(entry.key).core)?.[0] ? collection : undefined;
}

function partOf(entry: Entry, settled: Guard): Term {
  const conditions = without(entry.guard, settled);
  const copied = copiedCollection(entry);
  const others = conditions.filter((condition) => copied === undefined || match('each', condition)?.[0] !== copied);
  if (copied !== undefined && others.length < conditions.length) return choice(all(others), ['tpl', copied], null);
  const content = contentOf(entry, [...settled, ...conditions]);
  const part: Record<Entry['kind'], Term> = {
    key: ['dict', entry.key, content],
    item: ['list', content],
    block: content,
  };
  return choice(all(conditions), part[entry.kind], null);
}

/** Constant neighbours become one dict or list, which keeps facts small. */
function joined(parts: readonly Term[]): Term {
  const runs: Term[] = [];
  for (const part of parts.filter((term) => term !== null)) {
    const last = runs.at(-1);
    const alike = isOperation(last) && isOperation(part) && last[0] === part[0] && ['dict', 'list'].includes(part[0]);
    if (alike) runs[runs.length - 1] = [...last, ...operandsOf(part)];
    else runs.push(part);
  }
  return runs.length > 1 ? ['join', ...runs] : (runs[0] ?? null);
}

function contentOf(entry: Entry, settled: Guard): Term {
  return joined([dataOf(entry.value), ...entry.children.map((child) => partOf(child, settled))]);
}

/** Stands for every item of a list; what is found in them comes as a list. */
export const ITEMS = 0;
type Step = string | typeof ITEMS;

function inData(data: Term, path: readonly Step[]): Term {
  const [step, ...rest] = path;
  if (step === undefined || data === null) return data;
  return step === ITEMS ? ['pluck', data, ...rest] : inData(member(data, step), rest);
}

function inEntry(entry: Entry, path: readonly Step[], settled: Guard): Term {
  if (path.length === 0) return contentOf(entry, settled);
  return entry.children.length > 0 ? select(entry.children, path, settled) : inData(dataOf(entry.value), path);
}

/** The data at a path in the YAML that these entries make, given that the `settled` conditions hold. */
export function select(entries: readonly Entry[], path: readonly Step[], settled: Guard): Term {
  const [step, ...rest] = path;
  const parts: Term[] = [];
  let found: Term = null;
  for (const entry of entries) {
    if (entry.kind === 'key' && entry.key !== step && !isOperation(entry.key)) continue;
    const conditions = without(entry.guard, settled);
    const condition = all(conditions);
    const inner = [...settled, ...conditions];
    if (step === ITEMS) {
      const items: Term = entry.kind === 'item' ? ['list', inEntry(entry, rest, inner)] : inEntry(entry, path, inner);
      parts.push(choice(condition, items, null));
    } else if (entry.kind === 'block') {
      found = ['dig', choice(condition, inEntry(entry, path, inner), null), found];
    } else if (entry.kind === 'key') {
      // Of two equal keys, the later wins.
      found = choice(condition, entry.key === step ? inEntry(entry, rest, inner) : UNKNOWN, found);
    }
  }
  return step === ITEMS ? joined(parts) : found;
}
