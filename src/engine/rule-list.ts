import type { Config } from '../config/types.ts';
import { RULES } from '../rules/index.ts';
import { compareText } from '../util/group.ts';
import { SYNTAX_ERROR } from './group-problems.ts';
import { UNUSED_IGNORE } from './suppress.ts';

/** Every rule id that a report can hold: the rules over the model, and the two that the scan itself raises. */
export const RULE_LIST: readonly { readonly id: string; readonly summary: string }[] = [
  ...RULES.map(({ id, summary }) => ({ id, summary })),
  { id: SYNTAX_ERROR, summary: 'A Terraform file does not parse' },
  { id: UNUSED_IGNORE, summary: 'An ignore comment suppresses nothing' },
].toSorted((a, b) => compareText(a.id, b.id));

export const RULE_IDS: readonly string[] = RULE_LIST.map(({ id }) => id);

export const ADOPTING_RULES: ReadonlySet<string> = new Set(RULES.filter(({ adopts }) => adopts).map(({ id }) => id));

export const HOUSE_RULES: ReadonlySet<string> = new Set(RULES.filter((rule) => rule.isHouseRule).map(({ id }) => id));

export const isRuleOffIn = ({ rules }: Config, id: string): boolean =>
  rules[id] === undefined ? HOUSE_RULES.has(id) : rules[id] === 'off';
