import { valueAt } from '../../value/access.ts';
import type { KeyPath, Plain, Value } from '../../value/value.ts';
import { isList, memberOf, stringsOf } from './plain.ts';
import { ANY } from './reads/things.ts';
import type { ChartKey, Fact, ValueType } from './types.ts';

const TYPES: readonly ValueType[] = ['string', 'number', 'bool', 'list', 'map'];

export interface KeyNode {
  readonly children: Map<string, KeyNode>;
  use?: Plain;
  type?: ValueType;
  /** Missing when values.yaml lacks the key; empty when its default is not kept. */
  fallback?: readonly Plain[];
}

export function keyTree(facts: readonly Fact[]): KeyNode {
  const root: KeyNode = { children: new Map(), use: 'read', type: 'map', fallback: [] };
  for (const [, path, use, type, fallback] of facts) {
    let node = root;
    for (const key of stringsOf(path)) {
      const child = node.children.get(key) ?? { children: new Map() };
      node.children.set(key, child);
      node = child;
    }
    node.use = use;
    node.type = TYPES.find((known) => known === type);
    node.fallback = isList(fallback) ? fallback : undefined;
  }
  return root;
}

export function listKeys(node: KeyNode, parent: readonly string[] = []): ChartKey[] {
  return [...node.children].flatMap(([key, child]) => {
    const path = [...parent, key];
    const own = { path, open: child.use === 'open', read: child.use !== 'unread', type: child.type };
    return [own, ...listKeys(child, path)];
  });
}

const matching = (node: KeyNode, step: string | number): KeyNode[] =>
  [node.children.get(String(step)), node.children.get(ANY)].filter((child) => child !== undefined);

/** Whether the user gives this map a key that the chart reads, so that it is there and true without any other. */
function isFilled(node: KeyNode, given: Value | undefined): boolean {
  const items = node.children.get(ANY);
  if (given?.kind === 'list') return items !== undefined && given.items.some((item) => isFilled(items, item));
  if (given?.kind !== 'map') return false;
  return [...given.entries].some(([key, { value }]) => {
    const certain = value.kind !== 'null' && value.kind !== 'unknown' && !value.conditional;
    return certain && node.children.has(key);
  });
}

export function isIgnored(node: KeyNode, path: KeyPath, given: Value | undefined): boolean {
  const [step, ...rest] = path;
  // What only values.yaml names may be read by a template that is added when the chart is packaged.
  if (step === undefined || node.use === 'open' || node.use === 'unread') return false;
  if (node.use === 'tested' && !isFilled(node, given)) return false;
  // A list replaces the default as a whole, whatever is in it.
  if (typeof step === 'number' && !node.children.has(ANY)) return false;
  return matching(node, step).every((child) => isIgnored(child, rest, valueAt(given, [step])));
}

export function keptDefault(node: KeyNode, path: KeyPath): Plain | undefined {
  const [step, ...rest] = path;
  const [kept] = node.fallback ?? [];
  if (kept !== undefined) return path.reduce<Plain | undefined>(stepInto, kept);
  const child = step === undefined ? undefined : node.children.get(String(step));
  return child && keptDefault(child, rest);
}

const stepInto = (plain: Plain | undefined, step: string | number): Plain | undefined =>
  isList(plain) && typeof step === 'number' ? plain[step] : memberOf(plain, String(step));
