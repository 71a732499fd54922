import { readFileSync } from 'node:fs';
import { packagePath, PRODUCT, UsageError } from '../product.ts';
import { RULE_LIST } from '../scan/rule-list.ts';
import { compareText } from '../text/group.ts';
import { parseFlags, unknown } from './arguments.ts';
import type { Terminal } from './terminal.ts';

export function explainCommand(args: readonly string[], { stdout, stderr }: Terminal): number {
  const [rule, ...extra] = parseFlags(args, {}).positionals;
  if (extra.length > 0) throw new UsageError('explain takes one rule.');
  const ids = RULE_LIST.map(({ id }) => id);

  if (rule === undefined) {
    const width = Math.max(...ids.map((id) => id.length));
    const rules = RULE_LIST.toSorted((a, b) => compareText(a.id, b.id));
    stdout.write(rules.map(({ id, summary }) => `${id.padEnd(width)}  ${summary}\n`).join(''));
    stderr.write(`\nRead about one with: ${PRODUCT} explain RULE\n`);
    return 0;
  }
  if (!ids.includes(rule)) throw new UsageError(unknown('rule', rule, ids));
  stdout.write(readFileSync(packagePath(`docs/rules/${rule}.md`), 'utf8'));
  return 0;
}
