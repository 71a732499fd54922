// A scan of files on disk, as the command line and the library both run it.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/types.ts';
import type { LocalScanOptions } from '../engine/options.ts';
import { RULE_IDS } from '../engine/rule-list.ts';
import type { Scanner } from '../engine/scanner.ts';
import type { Change, ScanRequest, ScanResult } from '../engine/types.ts';
import type { Finding } from '../findings/finding.ts';
import { ModuleFinder } from '../modules/finder.ts';
import { createLocalGitReader } from '../modules/local-git.ts';
import { UsageError } from '../product.ts';
import { describeFileError } from '../snapshot/folder-store.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { didYouMean } from '../text/did-you-mean.ts';
import { code } from '../text/prose.ts';
import { readPlanFiles } from './plan-files.ts';
import { openWorkspace, resolveWorkingFolder, type Workspace } from './workspace.ts';
import { writeFiles } from './write-files.ts';

export interface LocalScan {
  readonly workspace: Workspace;
  readonly request: ScanRequest;
  readonly fix: boolean;
}

export interface LocalScanOutcome {
  /** After fixing, this is the scan of the fixed files. */
  readonly result: ScanResult;
  readonly fixed: readonly Finding[];
  /** The files that were written, relative to the working folder. */
  readonly written: readonly string[];
}

interface ScanListeners extends Pick<ScanRequest, 'onProgress'> {
  readonly onWarning?: (message: string) => void;
}

/** Turns the user's options into a request: it lists the files, and reads the config and the base. */
export async function openLocalScan(
  { cwd: folder = '.', base, config: configFile, fix = false, plans = [], ...options }: LocalScanOptions,
  { onProgress, onWarning }: ScanListeners = {},
): Promise<LocalScan> {
  const unknownRule = options.rules?.find((id) => !RULE_IDS.includes(id));
  if (unknownRule !== undefined) throw new UsageError(didYouMean('rule', unknownRule, RULE_IDS));
  const cwd = resolveWorkingFolder(folder);
  const workspace = openWorkspace(cwd, options.paths ?? [], options.varFiles ?? []);
  if (workspace.refusal) onWarning?.(`Scanning as a plain folder, because git says: ${workspace.refusal}`);
  const request: ScanRequest = {
    ...options,
    paths: workspace.paths.length > 0 ? workspace.paths : undefined,
    varFiles: workspace.varFiles.length > 0 ? workspace.varFiles : undefined,
    cacheDir: options.cacheDir && resolve(cwd, options.cacheDir),
    snapshot: workspace.snapshot,
    modules: new ModuleFinder({
      checkout: workspace.root,
      git: workspace.inGit ? createLocalGitReader(workspace.root) : undefined,
    }),
    config: await loadLocalConfig(workspace, cwd, configFile),
    change: base === undefined ? undefined : await readChangeSince(base, workspace),
    plans: await readPlanFiles(plans, cwd, workspace.root),
    onProgress,
  };
  return { workspace, request, fix };
}

export async function runLocalScan(scanner: Scanner, local: LocalScan): Promise<LocalScanOutcome> {
  const scanned = await scanner.scan(local.request);
  const outcome = local.fix ? await writeFixes(scanner, local, scanned) : { result: scanned, fixed: [], written: [] };
  const skipped = [...local.workspace.unreadableFolders, ...outcome.result.skipped];
  return { ...outcome, result: { ...outcome.result, skipped } };
}

async function writeFixes(
  scanner: Scanner,
  { request, workspace }: LocalScan,
  scanned: ScanResult,
): Promise<LocalScanOutcome> {
  // An import that was asked for is made even if the base lacked it too.
  const isSelected = request.importCoreDns ? () => true : undefined;
  const { fixed, files, remaining } = await scanner.fixAll(request, scanned, isSelected);
  return { result: remaining, fixed, written: writeEditedFiles(workspace, files) };
}

/** Gives these files their new text, and returns their names relative to the working folder. */
export function writeEditedFiles(
  { snapshot, locate, displayPath }: Workspace,
  files: ReadonlyMap<string, string>,
): string[] {
  const rewrites = [...files].map(([path, after]) => {
    const original = snapshot.readText(path);
    const before = 'failure' in original ? undefined : original.text;
    return { location: locate(path), name: displayPath(path), before, after };
  });
  writeFiles(rewrites);
  return rewrites.map(({ name }) => name);
}

/** A config file that the user names is read wherever it is. */
async function loadLocalConfig({ snapshot }: Workspace, cwd: string, name: string | undefined): Promise<Config> {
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
