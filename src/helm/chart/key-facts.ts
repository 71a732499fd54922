import { isEmpty, isList, isMap, getProperty } from '../../value/plain.ts';
import type { Plain } from '../../value/value.ts';
import { ANY_KEY, type ValuesNode } from './reads/abstract-values.ts';
import type { ValueReads } from './reads/walk.ts';
import type { ChartFact, KeyUse, ValueType } from './types.ts';

const MAX_DEPTH = 16;
const MAX_KEPT_LENGTH = 1200;
const IDENTIFIER = /^[\w.-]{1,63}$/;
/** Strings that change with every release, or that are nobody's business. */
const NOISY_KEY = /tag$|version|digest|sha(?:256)?$|image$|password|token$/i;
/** The maps and lists that decide where a pod can run. */
const SCHEDULING_KEY = /(?:tolerations|nodeSelector|affinity|labels|securityContext)$/i;
/** Their keys are the user's or Kubernetes', and say nothing of the chart. */
const STANDARD_SECTION = /(?:annotations|labels|selector|affinity|securityContext|resources|probe)$/i;

function plainValueType(plain: Plain | undefined): ValueType | null {
  if (plain === undefined || plain === null) return null;
  if (typeof plain === 'object') return isList(plain) ? 'list' : 'map';
  if (typeof plain === 'boolean') return 'bool';
  return typeof plain === 'number' ? 'number' : 'string';
}

export function isDefaultKept(key: string, plain: Plain): boolean {
  if (isEmpty(plain) || typeof plain === 'boolean' || typeof plain === 'number') return true;
  if (typeof plain === 'string') return IDENTIFIER.test(plain) && !NOISY_KEY.test(key);
  return SCHEDULING_KEY.test(key) && JSON.stringify(plain).length <= MAX_KEPT_LENGTH;
}

function classifyKeyUse(node: ValuesNode | undefined, defaultValue: Plain | undefined): KeyUse {
  if (!node) return 'unread';
  if (node.open) return 'open';
  // A map that values.yaml fills is true whatever else is put into it.
  const keys = isMap(defaultValue) ? Object.entries(defaultValue) : [];
  const filled = keys.some(([key, plain]) => plain !== null && !node.children.get(key)?.rewritten);
  return node.tested && (!filled || node.rewritten) ? 'tested' : 'read';
}

/**
 * `['key', path, use, type, default]`. The last is missing when values.yaml lacks the key, `[value]` when the default
 * is kept, and `[]` when it is not empty and not kept here: a map's keys have their own facts, unless it is open.
 */
function buildKeyFact(
  path: readonly string[],
  node: ValuesNode | undefined,
  defaultValue: Plain | undefined,
): ChartFact {
  const hasNamedKeys = [...(node?.children.keys() ?? [])].some((key) => key !== ANY_KEY && !/^\d+$/.test(key));
  const type = plainValueType(defaultValue) ?? (hasNamedKeys ? 'map' : null);
  const fact = ['key', path, classifyKeyUse(node, defaultValue), type] as const;
  if (defaultValue === undefined) return fact;
  return [...fact, isDefaultKept(path.at(-1) ?? '', defaultValue) ? [defaultValue] : []];
}

/** `['passed', path]`: the keys that values.yaml has in a section that is passed on whole. */
function derivePassedFacts(
  path: readonly string[],
  node: ValuesNode | undefined,
  defaultValue: Plain | undefined,
): ChartFact[] {
  if (!isMap(defaultValue) || path.length >= MAX_DEPTH || path.some((key) => STANDARD_SECTION.test(key))) return [];
  return Object.entries(defaultValue)
    .filter(([key]) => !node?.children.has(key))
    .flatMap(([key, plain]) => {
      const below = derivePassedFacts([...path, key], undefined, plain);
      return below.length > 0 ? below : [['passed', [...path, key]]];
    });
}

export function deriveKeyFacts({ values, hoisted }: ValueReads, defaults: Plain): ChartFact[] {
  const facts: ChartFact[] = [];
  const visit = (
    path: string[],
    node: ValuesNode | undefined,
    defaultValue: Plain | undefined,
    inOpen: boolean,
  ): void => {
    if (path.length > 0) facts.push(buildKeyFact(path, node, defaultValue));
    const open = path.length > 0 && (inOpen || node?.open === true);
    if (open && !(node && hoisted.includes(node))) facts.push(...derivePassedFacts(path, node, defaultValue));
    const listsDefaults = isMap(defaultValue) && !open && !node?.children.has(ANY_KEY) && path.length < MAX_DEPTH;
    for (const key of new Set([
      ...(node?.children.keys() ?? []),
      ...(listsDefaults ? Object.keys(defaultValue) : []),
    ])) {
      if (open && key === ANY_KEY) continue;
      visit([...path, key], node?.children.get(key), getProperty(defaultValue, key), open);
    }
  };
  const layers = [...hoisted.flatMap((node) => node.defaults), defaults].filter(isMap);
  visit([], values, Object.fromEntries(layers.flatMap((layer) => Object.entries(layer))), false);
  return facts;
}
