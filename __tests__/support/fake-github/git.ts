import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Null deletes the file. */
export type Files = Record<string, string | null | { mode: string; content: string }>;

const ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** A real, bare git repository. */
export class Git {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    execFileSync('git', ['init', '--quiet', '--bare', '--template=', folder], { env: ENVIRONMENT });
  }

  bytes(args: string[], input?: string | Uint8Array): Buffer {
    const options = { input, env: ENVIRONMENT, maxBuffer: 2 ** 30, stdio: 'pipe' as const };
    return execFileSync('git', ['--git-dir', this.folder, ...args], options);
  }

  run(...args: string[]): string {
    return this.bytes(args).toString().replace(/\n$/, '');
  }

  /** Undefined where git fails. */
  attempt(...args: string[]): string | undefined {
    try {
      return this.run(...args);
    } catch {
      return undefined;
    }
  }

  tip(ref: string): string | undefined {
    const file = join(this.folder, ref);
    return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
  }

  /** Commits the files on top of `parent`, and points `ref` there. */
  commit(ref: string, parent: string | undefined, files: Files, message = 'Change files'): string {
    const data = (content: string | Uint8Array) => [`data ${Buffer.byteLength(content)}\n`, content, '\n'];
    const stream = [`commit ${ref}\ncommitter test <test@example.com> 1700000000 +0000\n`, ...data(message)];
    if (parent) stream.push(`from ${parent}\n`);
    for (const [path, file] of Object.entries(files)) {
      const quoted = JSON.stringify(path);
      if (file === null) stream.push(`D ${quoted}\n`);
      else if (typeof file === 'string') stream.push(`M 100644 inline ${quoted}\n`, ...data(file));
      else stream.push(`M ${file.mode} inline ${quoted}\n`, ...data(file.content));
    }
    this.bytes(['fast-import', '--quiet', '--force'], Buffer.concat(stream.map((part) => Buffer.from(part))));
    return this.tip(ref) as string;
  }

  read(commit: string, path: string): string {
    return this.bytes(['cat-file', 'blob', `${commit}:${path}`]).toString();
  }

  blobs(ids: string[]): Map<string, Buffer> {
    const output = this.bytes(['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
    const blobs = new Map<string, Buffer>();
    for (let at = 0; at < output.length;) {
      const start = output.indexOf('\n', at) + 1;
      const [id, type, size] = output.toString('utf8', at, start - 1).split(' ');
      if (type === 'blob') blobs.set(id, output.subarray(start, start + Number(size)));
      at = type === 'missing' ? start : start + Number(size) + 1;
    }
    return blobs;
  }

  tree(sha: string, recursive: boolean) {
    const listing = this.run('ls-tree', '-z', '--long', ...(recursive ? ['-r', '-t'] : []), sha);
    return [...listing.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]*)\0/g)].map(([, mode, type, id, size, path]) => ({
      path,
      mode,
      type,
      sha: id,
      ...(type === 'blob' && { size: Number(size) }),
    }));
  }

  /** The changed files as GitHub describes them. */
  diff(from: string, to: string, context = 3) {
    const statuses = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };
    const names = this.run('diff', '-M', '-z', '--name-status', from, to).split('\0');
    const patches = this.run('diff', '-M', `-U${context}`, from, to)
      .split(/(?:^|\n)diff --git /)
      .slice(1);
    return patches.map((text) => {
      const status = statuses[names.shift()?.[0] as string] as string;
      const previous_filename = status === 'renamed' ? names.shift() : undefined;
      const hunks = text.indexOf('\n@@ ');
      const patch = hunks < 0 ? undefined : text.slice(hunks + 1);
      return { status, previous_filename, filename: names.shift() as string, patch };
    });
  }

  /** Merges `theirs` into `ours`. Throws on a conflict. */
  merge(ours: string, theirs: string, { squash = false } = {}): string {
    const tree = this.run('merge-tree', '--write-tree', ours, theirs);
    return this.run('commit-tree', tree, '-p', ours, ...(squash ? [] : ['-p', theirs]), '-m', 'Merge');
  }

  checkOut(commit: string, folder: string): void {
    this.run('--work-tree', folder, 'read-tree', '--empty');
    this.run('--work-tree', folder, 'read-tree', '-u', '--reset', commit);
  }
}

/** The hunk headers of a patch, and for each hunk its lines. */
export function hunksOf(patch = '') {
  return patch
    .split(/\n(?=@@ )/)
    .filter(Boolean)
    .map((text) => {
      const [, oldStart, oldCount = '1', start, count = '1'] =
        /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(text) ?? [];
      const lines = text.split('\n').slice(1);
      return {
        oldStart: Number(oldStart),
        oldCount: Number(oldCount),
        start: Number(start),
        count: Number(count),
        lines,
      };
    });
}
