import { RULES } from '../rules/index.ts';
import { compareText } from '../text/group.ts';
import { SYNTAX_ERROR } from './diagnose.ts';

/** Every rule id that a report can hold: the rules over the model, and the two that the scan itself raises. */
export const RULE_LIST: readonly { readonly id: string; readonly summary: string }[] = [
  ...RULES.map(({ id, summary }) => ({ id, summary })),
  { id: SYNTAX_ERROR, summary: 'A Terraform file does not parse' },
  { id: 'unused-ignore', summary: 'An ignore comment suppresses nothing' },
].toSorted((a, b) => compareText(a.id, b.id));

export const ADOPTING_RULES: ReadonlySet<string> = new Set(RULES.filter(({ adopts }) => adopts).map(({ id }) => id));
