import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';
import { packagePath } from '../../src/product.ts';

export const CLI = packagePath(`${process.env.BUNDLE_DIR ?? 'dist'}/cli.js`);

type Files = Record<string, string | Uint8Array | { link: string }>;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'doctor-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Nothing of the machine's git or colour settings reaches a test. */
export const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_SYSTEM: '/dev/null',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export function write(folder: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    const location = join(folder, path);
    mkdirSync(dirname(location), { recursive: true });
    if (typeof content === 'object' && 'link' in content) symlinkSync(content.link, location);
    else writeFileSync(location, content);
  }
  return folder;
}

/** A new folder with these files. It is removed after the test file. */
export const folderWith = (files: Files = {}): string => write(mkdtempSync(join(scratch, 'case-')), files);

export const git = (folder: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd: folder, env: ENV, encoding: 'utf8', stdio: 'pipe' });

export function commit(folder: string, files: Files = {}): string {
  write(folder, files);
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--allow-empty', '--message', 'Change');
  return folder;
}

/** A new repository with these files committed on `main`. */
export function repositoryWith(files: Files, folder = folderWith()): string {
  git(write(folder, files), 'init', '--quiet', '--initial-branch', 'main');
  return commit(folder);
}

export function gitApply(folder: string, patch: string): void {
  execFileSync('git', ['apply'], { cwd: folder, env: ENV, input: patch, stdio: 'pipe' });
}

/** Runs the built command line. V8 would spend half of the run on optimising hcl2json's WebAssembly. */
export function cli(cwd: string, args: string[], env: Record<string, string> = {}) {
  const options = { cwd, env: { ...ENV, ...env }, encoding: 'utf8', maxBuffer: Infinity, timeout: 60_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--liftoff-only', CLI, ...args], options);
  return { status, stdout, stderr };
}
