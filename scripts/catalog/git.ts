import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ChartFiles } from '../../src/helm/chart/types.ts';

const TREE_MODE = '40000';
const SYMLINK_MODE = '120000';
const NEWLINE = 0x0a;
const SHA_BYTES = 20;
/** Stands for a CRD that the clone lacks, so that the analysis knows its list of objects to be incomplete. */
const UNREADABLE_MANIFEST = Buffer.from('unreadable\n');

interface TreeEntry {
  readonly mode: string;
  readonly name: string;
  readonly id: string;
}

/** A clone, bare or not, read through one `git cat-file` process. One read at a time. */
export class Clone {
  readonly #folder: string;
  readonly #process;
  readonly #output: AsyncIterator<Buffer>;
  readonly #objects = new Map<string, Buffer | undefined>();
  #unread = Buffer.alloc(0);

  constructor(folder: string) {
    this.#folder = folder;
    this.#process = spawn('git', ['-C', folder, 'cat-file', '--batch', '--follow-symlinks'], {
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    this.#output = this.#process.stdout[Symbol.asyncIterator]();
  }

  /** The clone of `owner/name` in a folder of clones, where it is called `owner+name` or `owner+name/repo`. */
  static in(clones: string, repository: string): Clone {
    const folder = join(clones, repository.replace('/', '+'));
    if (!existsSync(folder)) throw new Error(`There is no clone of ${repository} at ${folder}.`);
    return new Clone(existsSync(join(folder, 'repo', 'HEAD')) ? join(folder, 'repo') : folder);
  }

  /** Ends the process, which a later read would need. */
  close(): void {
    this.#process.stdin.end();
  }

  lines(...args: string[]): string[] {
    const output = execFileSync('git', ['-C', this.#folder, '-c', 'core.warnAmbiguousRefs=false', ...args], {
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    return output.split('\n').filter((line) => line !== '');
  }

  dateOf(revision: string): string {
    const seconds = Number(this.lines('log', '-1', '--format=%ct', revision, '--').join());
    return new Date(seconds * 1000).toISOString().slice(0, 10);
  }

  /** An object by id or as `revision:path`. The same name gives the same buffer, which lets callers memoise by it. */
  async read(name: string): Promise<Buffer | undefined> {
    if (!this.#objects.has(name)) this.#objects.set(name, await this.#ask(name));
    return this.#objects.get(name);
  }

  /** All files below a folder, with symlinks followed. Undefined when the clone lacks one of them. */
  async folder(revision: string, folder: string): Promise<ChartFiles | undefined> {
    const files = new Map<string, Uint8Array>();
    const add = async (treeName: string, prefix: string): Promise<boolean> => {
      const tree = await this.read(treeName);
      for (const { mode, name, id } of tree ? entriesOf(tree) : []) {
        const path = `${prefix}${name}`;
        if (mode === TREE_MODE) {
          if (!(await add(id, `${path}/`))) return false;
          continue;
        }
        const bytes = await this.read(mode === SYMLINK_MODE ? `${revision}:${folder}/${path}` : id);
        if (bytes) files.set(path, bytes);
        else if (path.startsWith('templates') || path.startsWith('values')) return false;
        else if (/(?:^|\/)crds\//.test(path)) files.set(path, UNREADABLE_MANIFEST);
      }
      return tree !== undefined;
    };
    return (await add(`${revision}:${folder}`, '')) ? files : undefined;
  }

  async #ask(name: string): Promise<Buffer | undefined> {
    this.#process.stdin.write(`${name}\n`);
    while (!this.#unread.includes(NEWLINE)) await this.#fill(this.#unread.length + 1);
    const start = this.#unread.indexOf(NEWLINE) + 1;
    const header = this.#unread.toString('utf8', 0, start - 1).split(' ');
    const size = Number(header.at(-1));
    const end = Number.isNaN(size) ? start : start + size + 1;
    await this.#fill(end);
    const content = Buffer.from(this.#unread.subarray(start, end - 1));
    this.#unread = this.#unread.subarray(end);
    // A missing object has no size, and a broken symlink has no type.
    return header.length === 3 && !Number.isNaN(size) ? content : undefined;
  }

  async #fill(length: number): Promise<void> {
    const chunks: Buffer[] = [this.#unread];
    for (let have = this.#unread.length; have < length;) {
      const next = await this.#output.next();
      if (next.done) throw new Error(`git stopped reading ${this.#folder}.`);
      chunks.push(next.value);
      have += next.value.length;
    }
    if (chunks.length > 1) this.#unread = Buffer.concat(chunks);
  }
}

function entriesOf(tree: Buffer): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0; at < tree.length;) {
    const space = tree.indexOf(' ', at);
    const id = tree.indexOf(0, space) + 1;
    const mode = tree.toString('utf8', at, space);
    at = id + SHA_BYTES;
    entries.push({ mode, name: tree.toString('utf8', space + 1, id - 1), id: tree.toString('hex', id, at) });
  }
  return entries;
}
