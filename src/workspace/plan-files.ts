// Plans are read from the disk and never from a snapshot: a pipeline makes them, and git usually ignores them.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeFileError } from '../snapshot/folder-store.ts';
import type { PlanFile } from '../terraform/plan/types.ts';
import { relativePosixPath } from './workspace.ts';

const MAX_PLAN_MEGABYTES = 64;

/** Each argument is `[ROOT=]FILE`, relative to `cwd`. `top` is the folder that the snapshot's paths run from. */
export async function readPlanFiles(args: readonly string[], cwd: string, top: string): Promise<PlanFile[]> {
  if (args.length === 0) return [];
  const { parsePlan } = await import('../terraform/plan/parse.ts');
  const toSnapshotPath = (name: string): string => {
    const path = resolve(cwd, name);
    return existsSync(path) ? relativePosixPath(realpathSync(top), realpathSync(path)) : relativePosixPath(top, path);
  };
  return args.map((argument) => {
    // A path may hold `=` too, as in `env=prod/plan.json`.
    const at = existsSync(resolve(cwd, argument)) ? -1 : argument.indexOf('=');
    const name = argument.slice(at + 1);
    const read = readPlanText(resolve(cwd, name));
    return {
      file: toSnapshotPath(name),
      root: at < 0 ? undefined : toSnapshotPath(argument.slice(0, at)),
      ...('text' in read ? parsePlan(read.text) : read),
    };
  });
}

function readPlanText(path: string): { text: string } | { failure: string } {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return { failure: 'it is not a file' };
    if (stats.size > MAX_PLAN_MEGABYTES * 1024 * 1024) return { failure: `it is over ${MAX_PLAN_MEGABYTES} MB` };
    const bytes = readFileSync(path);
    // Windows PowerShell's `>` writes UTF-16.
    return { text: new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes) };
  } catch (error) {
    return { failure: `it cannot be read: ${describeFileError(error)}` };
  }
}
