// Measures how many faults that people fixed in public commits the scanner finds. See docs/dev/replay.md.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { checkClone } from './clones.ts';
import { formatResult, formatSummary } from './print.ts';
import { replay } from './replay.ts';
import { filterRows, readTable } from './table.ts';

const USAGE = 'Usage: npm run replay -- CLONES [--cli PATH] [--table FILE] [--only [COLUMN=]TEXT]...';

function main(): void {
  const { values: flags, positionals } = parseArgs({
    options: {
      cli: { type: 'string', default: fileURLToPath(new URL('../../dist/cli.js', import.meta.url)) },
      table: { type: 'string', default: fileURLToPath(new URL('fix-commits.tsv', import.meta.url)) },
      only: { type: 'string', multiple: true, default: [] },
    },
    allowPositionals: true,
  });
  const [clones, ...extra] = positionals;
  if (!clones || extra.length > 0) throw new Error(USAGE);
  const cli = resolve(flags.cli);
  if (!existsSync(cli)) throw new Error(`There is no build at ${cli}. Run npm run bundle, or pass --cli.`);

  const commits = filterRows(readTable(flags.table), flags.only);
  if (commits.length === 0) throw new Error('No row of the table matches.');
  // A full run takes minutes, so every missing clone is reported before the first scan.
  const problems = new Set(commits.flatMap((commit) => checkClone(clones, commit) ?? []));
  if (problems.size > 0) throw new Error([...problems].join('\n'));

  const results = commits.map((commit) => {
    const result = replay(commit, clones, cli);
    console.log(formatResult(result));
    return result;
  });
  console.log(`\n${formatSummary(results)}`);
  if (results.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1;
}

try {
  main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
