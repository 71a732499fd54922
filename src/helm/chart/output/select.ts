import { foldCall, foldMember } from './fold.ts';
import type { Guard } from './lines.ts';
import { type OutlineNode, remainingConditions } from './outline.ts';
import { allTerm, ifTerm, isOperation, matchOperator, getOperands, type Term, UNKNOWN_TERM } from './term.ts';

const WRAPPERS = new Set(['quote', 'squote', 'toString', 'toYaml', 'tpl', 'cat', 'trim']);

/** A term without the functions that only print it, and their names. `"{{ . }}"` counts as `quote`. */
export function unwrapPrintFunctions(term: Term): { core: Term; wrappers: string[] } {
  if (!isOperation(term) || !WRAPPERS.has(term[0])) return { core: term, wrappers: [] };
  const operands = getOperands(term);
  const [first = null, second = null, third] = operands;
  const inQuotes = operands.length === 3 && (first === '"' || first === "'") && third === first;
  if (!inQuotes && operands.length !== 1) return { core: term, wrappers: [] };
  const { core, wrappers } = unwrapPrintFunctions(inQuotes ? second : first);
  return { core, wrappers: [inQuotes ? 'quote' : term[0], ...wrappers] };
}

/** The data that YAML reads where this text is printed. */
export function textToData(text: Term): Term {
  if (text === '{}') return ['dict'];
  if (text === '[]') return ['list'];
  const [condition, then = null, otherwise = null] = matchOperator('if', text) ?? [];
  if (condition !== undefined && !matchOperator('if', then) && !matchOperator('if', otherwise)) {
    return ifTerm(condition, textToData(then), textToData(otherwise));
  }
  const quoted = matchOperator('quote', text)?.[0] ?? matchOperator('squote', text)?.[0];
  if (quoted !== undefined) return ['cat', quoted];
  return matchOperator('toYaml', text)?.[0] ?? foldCall('scalar', [text]);
}

/** The map or list that a `range` copies out entry by entry, when this entry is all that it prints of each. */
export function findCopiedCollection(entry: OutlineNode): Term | undefined {
  const [child] = entry.children;
  const valueEntry = entry.kind === 'item' && entry.children.length === 1 && child?.kind === 'block' ? child : entry;
  const collection = matchOperator('item', unwrapPrintFunctions(valueEntry.value).core)?.[0];
  if (entry.kind === 'item') return collection;
  return collection === matchOperator('key', unwrapPrintFunctions(entry.key).core)?.[0] ? collection : undefined;
}

function entryToTerm(entry: OutlineNode, knownConditions: Guard): Term {
  const conditions = remainingConditions(entry.guard, knownConditions);
  const copied = findCopiedCollection(entry);
  const others = conditions.filter(
    (condition) => copied === undefined || matchOperator('each', condition)?.[0] !== copied,
  );
  if (copied !== undefined && others.length < conditions.length) return ifTerm(allTerm(others), ['tpl', copied], null);
  const content = entryContent(entry, [...knownConditions, ...conditions]);
  const part: Record<OutlineNode['kind'], Term> = {
    key: ['dict', entry.key, content],
    item: ['list', content],
    block: content,
  };
  return ifTerm(allTerm(conditions), part[entry.kind], null);
}

/** Constant neighbours become one dict or list, which keeps facts small. */
export function joinParts(parts: readonly Term[]): Term {
  const runs: Term[] = [];
  for (const part of parts.filter((term) => term !== null)) {
    const last = runs.at(-1);
    const alike = isOperation(last) && isOperation(part) && last[0] === part[0] && ['dict', 'list'].includes(part[0]);
    if (alike) runs[runs.length - 1] = [...last, ...getOperands(part)];
    else runs.push(part);
  }
  return runs.length > 1 ? ['join', ...runs] : (runs[0] ?? null);
}

function entryContent(entry: OutlineNode, knownConditions: Guard): Term {
  return joinParts([textToData(entry.value), ...entry.children.map((child) => entryToTerm(child, knownConditions))]);
}

/** Stands for every item of a list; what is found in them comes as a list. */
export const EVERY_ITEM = 0;
type Step = string | typeof EVERY_ITEM;

function selectInData(data: Term, path: readonly Step[]): Term {
  const [step, ...rest] = path;
  if (step === undefined || data === null) return data;
  return step === EVERY_ITEM ? ['pluck', data, ...rest] : selectInData(foldMember(data, step), rest);
}

function selectInEntry(entry: OutlineNode, path: readonly Step[], knownConditions: Guard): Term {
  if (path.length === 0) return entryContent(entry, knownConditions);
  return entry.children.length > 0
    ? selectPath(entry.children, path, knownConditions)
    : selectInData(textToData(entry.value), path);
}

/** The data at a path in the YAML that these entries make, given that the `settled` conditions hold. */
export function selectPath(entries: readonly OutlineNode[], path: readonly Step[], knownConditions: Guard): Term {
  const [step, ...rest] = path;
  const parts: Term[] = [];
  let found: Term = null;
  for (const entry of entries) {
    if (entry.kind === 'key' && entry.key !== step && !isOperation(entry.key)) continue;
    const conditions = remainingConditions(entry.guard, knownConditions);
    const condition = allTerm(conditions);
    const inner = [...knownConditions, ...conditions];
    if (step === EVERY_ITEM) {
      const items: Term =
        entry.kind === 'item' ? ['list', selectInEntry(entry, rest, inner)] : selectInEntry(entry, path, inner);
      parts.push(ifTerm(condition, items, null));
    } else if (entry.kind === 'block') {
      found = ['dig', ifTerm(condition, selectInEntry(entry, path, inner), null), found];
    } else if (entry.kind === 'key') {
      // Of two equal keys, the later wins.
      found = ifTerm(condition, entry.key === step ? selectInEntry(entry, rest, inner) : UNKNOWN_TERM, found);
    }
  }
  return step === EVERY_ITEM ? joinParts(parts) : found;
}
