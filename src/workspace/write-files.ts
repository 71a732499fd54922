import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { PRODUCT, UsageError } from '../product.ts';
import { describeFileError } from '../snapshot/folder-store.ts';
import { code } from '../text/prose.ts';

export interface FileRewrite {
  readonly location: string;
  /** As the user knows the file. */
  readonly name: string;
  /** The text that was scanned; undefined for a new file. */
  readonly before: string | undefined;
  readonly after: string;
}

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes all the files or none. Each is written beside its target first, so a full disk cuts no file short. */
export function writeFiles(rewrites: readonly FileRewrite[]): void {
  // A signal that has a listener cannot end the process between two files.
  for (const signal of INTERRUPTS) process.on(signal, ignoreSignal);
  try {
    replaceAll(rewrites);
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, ignoreSignal);
  }
}

function ignoreSignal(): void {}

function replaceAll(rewrites: readonly FileRewrite[]): void {
  const steps = rewrites.map((rewrite, index) => ({
    ...rewrite,
    draft: join(dirname(rewrite.location), `.${PRODUCT}-${process.pid}-${index}.tmp`),
  }));
  const replaced: FileRewrite[] = [];
  let current = '';
  try {
    for (const step of steps) {
      current = step.name;
      writeTemporaryFile(step, step.draft);
    }
    for (const step of steps) {
      current = step.name;
      renameSync(step.draft, step.location);
      replaced.push(step);
    }
  } catch (error) {
    for (const { draft } of steps) if (existsSync(draft)) rmSync(draft);
    for (const { location, before } of replaced) {
      if (before === undefined) rmSync(location);
      else writeFileSync(location, before);
    }
    throw new UsageError(`Cannot write ${code(current)}: ${describeFileError(error)}. No file was changed.`);
  }
}

function writeTemporaryFile({ location, before, after }: FileRewrite, draft: string): void {
  const stats = lstatSync(location, { throwIfNoEntry: false });
  if (before === undefined) {
    if (stats) throw new Error('the fix creates it, but it exists and was not scanned');
    mkdirSync(dirname(location), { recursive: true });
    writeFileSync(draft, after, { flag: 'wx' });
    return;
  }
  if (!stats?.isFile() || readFileSync(location, 'utf8') !== before) throw new Error('it changed during the scan');
  // Renaming would replace even a read-only file.
  accessSync(location, constants.W_OK);
  writeFileSync(draft, after, { flag: 'wx', mode: 0o600 });
  // In a container, root would otherwise take over the user's file.
  if (process.getuid?.() === 0) chownSync(draft, stats.uid, stats.gid);
  chmodSync(draft, stats.mode);
}
