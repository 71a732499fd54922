import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/types.ts';
import { shouldFail } from '../findings/finding.ts';
import { UsageError } from '../product.ts';
import { escapeLogLine } from '../report/log.ts';
import { formatResultLine } from '../report/result-line.ts';
import { dropUnparsableFixes } from '../engine/fixes.ts';
import { RULE_IDS } from '../engine/rule-list.ts';
import { scan } from '../engine/scan.ts';
import type { Change, ScanRequest } from '../engine/types.ts';
import { describeFileError } from '../snapshot/folder-store.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { code } from '../text/prose.ts';
import { parseChoiceFlag, parseFlags } from './arguments.ts';
import { buildFixPatch } from './diff.ts';
import { writeFixes } from './fix.ts';
import { OUTPUT_FORMATS, formatReport } from './formats.ts';
import type { CommandOutcome } from './outcome.ts';
import { createProgressLine, type Terminal } from './terminal.ts';
import { openWorkspace, type Workspace } from './workspace.ts';

const FLAGS = {
  format: { type: 'string' },
  base: { type: 'string' },
  fix: { type: 'boolean' },
  diff: { type: 'boolean' },
  import: { type: 'string' },
  'var-file': { type: 'string', multiple: true },
  config: { type: 'string' },
  'fail-on': { type: 'string' },
  online: { type: 'boolean' },
} as const;

export async function scanCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  const { values: flags, positionals } = parseFlags(args, FLAGS);
  const format = parseChoiceFlag('--format', flags.format, OUTPUT_FORMATS) ?? 'pretty';
  const failOn = parseChoiceFlag('--fail-on', flags['fail-on'], ['error', 'warning', 'never']);
  const importCoreDns = parseChoiceFlag('--import', flags.import, ['coredns']) !== undefined;
  if (flags.fix && flags.diff) throw new UsageError('--fix writes the fixes and --diff only prints them: choose one.');
  if (importCoreDns && !flags.fix && !flags.diff) throw new UsageError('--import needs --fix or --diff.');

  const workspace = openWorkspace(terminal.cwd, positionals, flags['var-file'] ?? []);
  if (workspace.refusal) terminal.stderr.write(`Scanning as a plain folder, because git says: ${workspace.refusal}\n`);
  const config = await loadCliConfig(workspace, terminal.cwd, flags.config);
  const progress = createProgressLine(terminal);
  const request: ScanRequest = {
    snapshot: workspace.snapshot,
    config,
    change: flags.base === undefined ? undefined : await readChangeSince(flags.base, workspace),
    paths: workspace.paths.length > 0 ? workspace.paths : undefined,
    varFiles: workspace.varFiles.length > 0 ? workspace.varFiles : undefined,
    online: flags.online,
    importCoreDns,
    onProgress: progress.update,
  };

  async function run(): Promise<CommandOutcome> {
    if (flags.fix) return writeFixes(request, workspace);
    if (flags.diff) return buildFixPatch(request, workspace, terminal);
    return { result: await dropUnparsableFixes(await scan(request)), notes: [] };
  }
  const { result, patch, notes } = await run().finally(progress.clear);

  const whole = { ...result, skipped: [...workspace.unreadableFolders, ...result.skipped] };
  if (patch !== undefined) terminal.stdout.write(patch);
  terminal.stderr.write(notes.map((note) => `${escapeLogLine(note)}\n`).join(''));
  if (patch === undefined) terminal.stdout.write(await formatReport(format, whole, workspace, terminal));
  else terminal.stderr.write(`${formatResultLine(whole)}\n`);
  return shouldFail(result.findings, failOn ?? config.failOn ?? 'error') ? 1 : 0;
}

/** A config file that the user names is read wherever it is. */
async function loadCliConfig({ snapshot }: Workspace, cwd: string, name: string | undefined): Promise<Config> {
  if (name === undefined) return loadConfig(snapshot, undefined, RULE_IDS);
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(resolve(cwd, name)));
  } catch (error) {
    throw new UsageError(`Cannot read --config ${code(name)}: ${describeFileError(error)}.`);
  }
  const { parseConfig } = await import('../config/parse.ts');
  return parseConfig(text, name, RULE_IDS);
}

async function readChangeSince(ref: string, { root, inGit, snapshot }: Workspace): Promise<Change> {
  if (!inGit)
    throw new UsageError('--base needs git, and a folder that is part of a repository and not ignored by it.');
  const { openMergeBase } = await import('../snapshot/merge-base.ts');
  const { store, files, renames } = openMergeBase(root, ref, snapshot.store);
  return { base: Snapshot.of(store), files, renames, report: 'new' };
}
