// Measures the built command beside its peers, and how its time grows: see docs/dev/performance.md.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packagePath } from '../../src/product.ts';
import { GROWTHS, type Growth } from './inputs.ts';
import { measure, medianCost, type Command, type Cost, type Run } from './measure.ts';
import { DOCTOR, isInstalled, PEERS, versionCommand, type Tool } from './tools.ts';

const FACTOR = 10;
/** A command that has used this much is not repeated again: its time varies little, and the wait is long. */
const ENOUGH_CPU_SECONDS = 30;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string' },
    only: { type: 'string', multiple: true },
    repeats: { type: 'string', default: '5' },
    skip: { type: 'string', multiple: true, default: [] },
  },
});
const repeats = Number(flags.repeats);
const skippable = [...PEERS.map(({ name }) => name), 'scaling'];
if (!Number.isInteger(repeats) || repeats < 1 || flags.skip.some((name) => !skippable.includes(name))) {
  console.error(
    `Usage: npm run bench -- [FOLDER...] [--corpus FOLDER] [--only TEXT] [--repeats N] [--skip ${skippable.join('|')}]`,
  );
  process.exit(2);
}

const isWanted = (row: string): boolean => flags.only?.some((text) => row.includes(text)) ?? true;

const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const printRow = (cells: readonly string[]): void => console.log(`| ${cells.join(' | ')} |`);
const shown = (cost: Cost): string => `${cost.cpuSeconds.toFixed(2)} s, ${cost.peakMegabytes.toFixed(0)} MB`;

function printHeading(cells: readonly string[]): void {
  console.log();
  printRow(cells);
  printRow(cells.map(() => '---'));
}

/** The commands take turns, so that a busy spell of the machine falls on all of them. */
function runInTurns(commands: readonly Command[]): Run[][] {
  const entries = commands.map((command) => ({ command, runs: new Array<Run>() }));
  for (let round = 0; round < repeats; round++) {
    for (const { command, runs } of entries) {
      if (runs.reduce((sum, run) => sum + run.cpuSeconds, 0) >= ENOUGH_CPU_SECONDS) continue;
      const run = measure(command, scratch);
      // Exit codes tell of findings. A tool that failed early would look fast.
      if (!/^\s*[{[]/.test(run.output)) throw new Error(`${command.argv.join(' ')} gave no report: ${run.complaint}`);
      runs.push(run);
    }
  }
  return entries.map(({ runs }) => runs);
}

function compare(folder: string, peers: readonly Tool[]): void {
  const commands = [DOCTOR, ...peers].map((tool) => tool.command(folder, scratch));
  const costs = runInTurns(commands).map(medianCost);
  const [ours = NaN, ...theirs] = costs.map(({ cpuSeconds }) => cpuSeconds);
  const lead = theirs.length > 0 ? (Math.min(...theirs) / ours).toFixed(1) : '';
  printRow([basename(folder), ...costs.map(shown), lead]);
}

function written(files: Record<string, string>): string {
  const folder = mkdtempSync(join(scratch, 'input-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** An input that no longer gives its findings would measure something else than its name says. */
function checkFindings({ name, fixed, sharesOneFinding }: Growth, size: number, runs: readonly Run[]): void {
  for (const { output } of runs) {
    const { findings }: { findings: { fix: unknown; instances: unknown[] }[] } = JSON.parse(output);
    const meant = findings.filter(({ fix }) => (fix !== null) === fixed);
    const count = sharesOneFinding ? (meant[0]?.instances.length ?? 0) : meant.length;
    if (count < size) throw new Error(`${name}: ${count} findings of the kind meant, not ${size}`);
  }
}

function scale(growth: Growth): void {
  const sizes = [growth.size, growth.size * FACTOR];
  const commands = sizes.map((size) => DOCTOR.command(written(growth.files(size)), scratch));
  const [small = [], large = []] = runInTurns(commands);
  checkFindings(growth, growth.size, small);
  checkFindings(growth, growth.size * FACTOR, large);
  const [before, after] = [medianCost(small), medianCost(large)];
  const ratio = (after.cpuSeconds / before.cpuSeconds).toFixed(1);
  printRow([growth.name, String(growth.size), shown(before), shown(after), ratio]);
}

function foldersToScan(): string[] {
  // A copy, or it would be scanned as part of this repository.
  const example = join(scratch, 'load-balancer-controller');
  cpSync(packagePath('examples/load-balancer-controller'), example, { recursive: true });
  const mended = `${example}-mended`;
  cpSync(example, mended, { recursive: true });
  measure({ cwd: mended, argv: [...DOCTOR.command(mended, scratch).argv, '--fix'] }, scratch);
  const corpus = flags.corpus === undefined ? [] : readdirSync(flags.corpus, { withFileTypes: true });
  const repositories = corpus.filter((entry) => entry.isDirectory()).map((entry) => join(entry.parentPath, entry.name));
  return [mended, example, ...positionals, ...repositories].map((folder) => resolve(folder));
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${(totalmem() / 2 ** 30).toFixed(0)} GB`);
const bareNode = Array.from({ length: repeats }, () =>
  measure({ cwd: scratch, argv: [process.execPath, '-e', ''] }, scratch),
);
console.log(`Node ${process.versions.node}, which alone takes ${shown(medianCost(bareNode))}`);
const wanted = PEERS.filter(({ name }) => !flags.skip.includes(name));
const peers = wanted.filter(isInstalled);
for (const peer of wanted) {
  const answer = peers.includes(peer) ? measure(versionCommand(peer, scratch), scratch).output : undefined;
  console.log(
    `${peer.name} ${answer === undefined ? 'is missing: it is not on PATH' : (/\d[\d.]+/.exec(answer)?.[0] ?? 'does not tell its version')}`,
  );
}

printHeading(['Folder', DOCTOR.name, ...peers.map(({ name }) => name), 'Fastest peer ÷ ours']);
for (const folder of foldersToScan().filter((each) => isWanted(basename(each)))) compare(folder, peers);

if (!flags.skip.includes('scaling')) {
  printHeading(['What grows', 'From', 'At that size', `At ${FACTOR} times that`, 'Ratio']);
  GROWTHS.filter(({ name }) => isWanted(name)).forEach(scale);
}
