import { openLocalScan, runLocalScan, Scanner, type LocalScanOptions, type LocalScanOutcome } from '../api.ts';
import { shouldFail } from '../findings/finding.ts';
import { UsageError } from '../product.ts';
import { escapeLogLine } from '../report/log.ts';
import { formatResultLine } from '../report/result-line.ts';
import { maskSecrets } from '../report/secrets.ts';
import { ensureFullStop } from '../report/wording.ts';
import { formatCount, formatList } from '../text/prose.ts';
import { parseChoiceFlag, parseFlags } from './arguments.ts';
import { buildFixPatch } from './diff.ts';
import { OUTPUT_FORMATS, formatReport } from './formats.ts';
import { createProgressLine, type Terminal } from './terminal.ts';

const FLAGS = {
  format: { type: 'string' },
  base: { type: 'string' },
  fix: { type: 'boolean' },
  diff: { type: 'boolean' },
  import: { type: 'string' },
  'var-file': { type: 'string', multiple: true },
  rule: { type: 'string', multiple: true },
  plan: { type: 'string', multiple: true },
  config: { type: 'string' },
  'fail-on': { type: 'string' },
  online: { type: 'boolean' },
  download: { type: 'boolean' },
  'cache-dir': { type: 'string' },
} as const;

export async function scanCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  const { values: flags, positionals } = parseFlags(args, FLAGS);
  const format = parseChoiceFlag('--format', flags.format, OUTPUT_FORMATS) ?? 'pretty';
  const failOn = parseChoiceFlag('--fail-on', flags['fail-on'], ['error', 'warning', 'never']);
  const importCoreDns = parseChoiceFlag('--import', flags.import, ['coredns']) !== undefined;
  if (flags.fix && flags.diff) throw new UsageError('--fix writes the fixes and --diff only prints them: choose one.');
  if (importCoreDns && !flags.fix && !flags.diff) throw new UsageError('--import needs --fix or --diff.');

  const options = {
    cwd: terminal.cwd,
    paths: positionals,
    base: flags.base,
    varFiles: flags['var-file'],
    rules: flags.rule,
    plans: flags.plan,
    config: flags.config,
    online: flags.online,
    download: flags.download,
    cacheDir: flags['cache-dir'],
    fix: flags.fix,
    importCoreDns,
  } satisfies Record<keyof LocalScanOptions, unknown>;
  const { stdout, stderr } = terminal;
  const printNotes = (notes: readonly string[]): unknown =>
    stderr.write(notes.map((note) => `${escapeLogLine(note)}\n`).join(''));
  const progress = createProgressLine(terminal);
  const local = await openLocalScan(options, {
    onProgress: progress.update,
    onWarning: (message) => stderr.write(`${message}\n`),
  });

  const scanner = new Scanner();
  const outcome = await runLocalScan(scanner, local).finally(progress.clear);
  const { result } = outcome;
  if (flags.diff) {
    const { patch, notes } = await buildFixPatch(scanner, local, result, terminal);
    stdout.write(patch);
    printNotes(notes);
    stderr.write(`${formatResultLine(result)}\n`);
  } else {
    if (flags.fix) printNotes(describeFixes(outcome));
    stdout.write(await formatReport(format, result, local.workspace, terminal));
  }
  return shouldFail(result.findings, failOn ?? local.request.config.failOn ?? 'error') ? 1 : 0;
}

/** A fix may switch on a setting that had no effect, so the user is told what will change. */
function describeFixes({ result, fixed, written }: LocalScanOutcome): string[] {
  if (fixed.length === 0) return ['Nothing was fixed.'];
  const fixes = new Set(fixed.flatMap(({ fix }) => (fix ? `- ${ensureFullStop(fix.title)} ${fix.effect}` : [])));
  const effects = [...fixes].map((effect) => maskSecrets(result, effect));
  return [`Fixed ${formatCount(fixed.length, 'finding')} in ${formatList(written)}:`, ...effects, ''];
}
