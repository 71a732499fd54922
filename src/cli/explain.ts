import { readFileSync } from 'node:fs';
import { packagePath, PRODUCT, UsageError } from '../product.ts';
import { RULE_IDS, RULE_LIST } from '../api.ts';
import { didYouMean } from '../text/did-you-mean.ts';
import { parseFlags } from './arguments.ts';
import type { Terminal } from './terminal.ts';

export function explainCommand(args: readonly string[], { stdout, stderr }: Terminal): number {
  const [rule, ...extra] = parseFlags(args, {}).positionals;
  if (extra.length > 0) throw new UsageError('explain takes one rule.');

  if (rule === undefined) {
    const width = Math.max(...RULE_IDS.map((id) => id.length));
    stdout.write(RULE_LIST.map(({ id, summary }) => `${id.padEnd(width)}  ${summary}\n`).join(''));
    stderr.write(`\nRead about one with: ${PRODUCT} explain RULE\n`);
    return 0;
  }
  if (!RULE_IDS.includes(rule)) throw new UsageError(didYouMean('rule', rule, RULE_IDS));
  stdout.write(readFileSync(packagePath(`docs/rules/${rule}.md`), 'utf8'));
  return 0;
}
