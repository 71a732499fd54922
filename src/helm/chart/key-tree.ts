import { groupBy } from '../../util/group.ts';
import { valueAt } from '../../value/access.ts';
import { isList, getProperty } from '../../value/plain.ts';
import type { KeyPath, Plain, Value } from '../../value/value.ts';
import { ANY_KEY } from './reads/abstract-values.ts';
import type { ChartKey, KeyUse, TaggedFact, ValueType } from './types.ts';

type KeyFact = TaggedFact<'key' | 'passed'>;

const ROOT: KeyFact = ['key', [], 'read', 'map', []];

/** A key, from the facts about it and what is below it. Its children are sorted out when they are first asked for. */
export class KeyNode {
  readonly use?: KeyUse;
  readonly type?: ValueType;
  /** Missing when values.yaml lacks the key; empty when its default is not kept. */
  readonly storedDefault?: readonly Plain[];
  readonly #facts: readonly KeyFact[];
  readonly #depth: number;
  #children: ReadonlyMap<string, KeyNode> | undefined;

  constructor(facts: readonly KeyFact[], depth: number) {
    this.#facts = facts;
    this.#depth = depth;
    const own = depth === 0 ? ROOT : facts.find((fact) => fact[1].length === depth);
    const [, , use, type, fallback] = own ?? [];
    this.use = use;
    this.type = type ?? undefined;
    this.storedDefault = fallback;
  }

  get children(): ReadonlyMap<string, KeyNode> {
    if (this.#children) return this.#children;
    const children = new Map<string, KeyNode>();
    for (const [key, facts] of groupBy(this.#facts, (fact) => fact[1][this.#depth])) {
      if (key !== undefined) children.set(key, new KeyNode(facts, this.#depth + 1));
    }
    return (this.#children = children);
  }
}

export const buildKeyTree = (facts: readonly KeyFact[]): KeyNode => new KeyNode(facts, 0);

export function listKeys(root: KeyNode): ChartKey[] {
  const keys: ChartKey[] = [];
  function visit(node: KeyNode, parent: readonly string[]): void {
    node.children.forEach((child, key) => {
      const path = [...parent, key];
      keys.push({ path, open: child.use === 'open', read: child.use !== 'unread', type: child.type });
      visit(child, path);
    });
  }
  visit(root, []);
  return keys;
}

const matchingChildren = (node: KeyNode, step: string | number): KeyNode[] =>
  [node.children.get(String(step)), node.children.get(ANY_KEY)].filter((child) => child !== undefined);

export function listKeyNames(root: KeyNode, path: KeyPath): string[] {
  const nodes = path.reduce((above: KeyNode[], step) => above.flatMap((node) => matchingChildren(node, step)), [root]);
  return nodes.flatMap(({ children }) => [...children.keys()]).filter((name) => name !== ANY_KEY);
}

/** Whether the user gives this map a key that the chart reads, so that it is there and true without any other. */
function hasReadKeySet(node: KeyNode, given: Value | undefined): boolean {
  const items = node.children.get(ANY_KEY);
  if (given?.kind === 'list') return items !== undefined && given.items.some((item) => hasReadKeySet(items, item));
  if (given?.kind !== 'map') return false;
  return [...given.entries].some(([key, { value }]) => {
    const certain = value.kind !== 'null' && value.kind !== 'unknown' && !value.conditional;
    return certain && node.children.has(key);
  });
}

export function isPathUnread(node: KeyNode, path: KeyPath, given: Value | undefined): boolean {
  const [step, ...rest] = path;
  // What only values.yaml names may be read by a template that is added when the chart is packaged.
  if (step === undefined || node.use === 'open' || node.use === 'unread') return false;
  if (node.use === 'tested' && !hasReadKeySet(node, given)) return false;
  // A list replaces the default as a whole, whatever is in it.
  if (typeof step === 'number' && !node.children.has(ANY_KEY)) return false;
  return matchingChildren(node, step).every((child) => isPathUnread(child, rest, valueAt(given, [step])));
}

export function findStoredDefault(node: KeyNode, path: KeyPath): Plain | undefined {
  const [step, ...rest] = path;
  const [kept] = node.storedDefault ?? [];
  if (kept !== undefined) return path.reduce<Plain | undefined>(stepInto, kept);
  const child = step === undefined ? undefined : node.children.get(String(step));
  return child && findStoredDefault(child, rest);
}

const stepInto = (plain: Plain | undefined, step: string | number): Plain | undefined =>
  isList(plain) && typeof step === 'number' ? plain[step] : getProperty(plain, String(step));
