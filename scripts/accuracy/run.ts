// Measures the rules on checked-out repositories. See docs/accuracy.md.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { ScanResult } from '../../src/engine/types.ts';
import { Lines } from '../../src/text/lines.ts';
import type { Span } from '../../src/text/span.ts';
import { checkFixes } from './fixes.ts';
import { outcomeOf, plantings } from './recall.ts';
import { scanFolder } from './repository.ts';
import { Tally } from './tally.ts';

const { values: flags, positionals } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, only: { type: 'string' }, list: { type: 'boolean' } },
  allowPositionals: true,
});
const [corpus] = positionals;
if (!corpus || ![undefined, 'fixes', 'recall'].includes(flags.only)) {
  throw new Error('Usage: npm run accuracy -- FOLDER [--seed TEXT] [--only fixes|recall] [--list]');
}

const findings = new Tally();
const addons = new Tally();
const fixes = new Tally();
const recall = new Tally();
const exclusions = new Tally();

function list(name: string, { snapshot }: ScanResult, { file, start }: Span, text: string): void {
  if (flags.list) console.log(`${name}/${file}:${new Lines(snapshot.textOf(file)).positionAt(start).line}\t${text}`);
}

function countFindings(name: string, scanned: ScanResult): void {
  for (const { rule, severity, span, title } of scanned.findings) {
    findings.add(rule, severity);
    list(name, scanned, span, `${severity}\t${rule}\t${title}`);
  }
  for (const { kind, checked } of scanned.addons) addons.add(kind, checked);
}

async function countFixes(name: string, { snapshot }: ScanResult): Promise<void> {
  const { fixed, files, failures } = await checkFixes(snapshot);
  fixes.add('all', 'findings fixed', fixed);
  fixes.add('all', 'files changed', files);
  fixes.add('all', 'failures', failures.length);
  for (const failure of failures) {
    console.error(`${name}: ${failure}`);
    process.exitCode = 1;
  }
}

async function countRecall(name: string, scanned: ScanResult): Promise<void> {
  for (const planting of plantings(scanned, flags.seed)) {
    if ('why' in planting) {
      exclusions.add(planting.kind, planting.why);
      continue;
    }
    const { outcome, by } = await outcomeOf(planting, scanned);
    recall.add(planting.kind, outcome);
    const reply = by?.fix?.title ?? by?.title ?? '';
    list(name, scanned, planting.edits[0], [outcome, planting.kind, planting.description, reply].join('\t'));
  }
}

for (const { name } of readdirSync(corpus, { withFileTypes: true }).filter((entry) => !entry.isFile())) {
  const scanned = await scanFolder(join(corpus, name));
  countFindings(name, scanned);
  if (flags.only !== 'recall') await countFixes(name, scanned);
  if (flags.only !== 'fixes') await countRecall(name, scanned);
}

findings.print('Findings');
addons.print('Add-ons, by how far they were checked');
if (flags.only !== 'recall') fixes.print('Fixes');
if (flags.only !== 'fixes') {
  recall.print('Planted faults');
  exclusions.print('Places where none was planted');
}
