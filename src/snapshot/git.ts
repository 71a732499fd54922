import { spawnSync } from 'node:child_process';
import { UsageError } from '../product.ts';
import { escapeControlCharacters } from '../text/prose.ts';

export interface GitResult {
  /** Null when git could not be started. */
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly errorMessage: string;
}

/** Inside a git hook these point at the hook's repository, whatever folder git is run in. */
const HOOK_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

export function runGit(folder: string, args: readonly string[], input?: string): GitResult {
  // A repository's own config may name a file monitor, which is a command.
  const run = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: folder,
    input,
    env: { ...process.env, ...HOOK_VARIABLES, LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' },
    maxBuffer: Infinity,
  });
  const errorMessage = run.error?.message ?? run.stderr.toString().trim().split('\n')[0] ?? '';
  return {
    status: run.status,
    stdout: run.stdout ?? Buffer.alloc(0),
    errorMessage: escapeControlCharacters(errorMessage),
  };
}

export function runGitOrThrow(folder: string, args: readonly string[], input?: string): Buffer {
  const { status, stdout, errorMessage } = runGit(folder, args, input);
  if (status !== 0)
    throw new UsageError(`git ${args[0]} failed in ${escapeControlCharacters(folder)}: ${errorMessage}`);
  return stdout;
}

/** The one line that git answers with, or undefined when it fails. */
export function readGitLine(folder: string, args: readonly string[]): string | undefined {
  const { status, stdout } = runGit(folder, args);
  return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

/** The fields of a command that was given `-z`. */
export const readGitFields = (folder: string, args: readonly string[]): string[] =>
  runGitOrThrow(folder, args).toString().split('\0').slice(0, -1);

export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

export function readBlobs(root: string, ids: readonly string[]): Map<string, Uint8Array | Error> {
  const output = runGitOrThrow(root, ['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
  const blobs = new Map<string, Uint8Array | Error>();
  let at = 0;
  for (const id of ids) {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = output.toString('latin1', at, start - 1).split(' ');
    const found = type === 'blob';
    blobs.set(id, found ? output.subarray(start, start + Number(size)) : new Error('git does not have its content'));
    at = found ? start + Number(size) + 1 : start;
  }
  return blobs;
}
