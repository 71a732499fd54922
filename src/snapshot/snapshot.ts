import { posix } from 'node:path';
import { applyEdits, type TextEdit } from '../text/edits.ts';
import { BARE_RETURNS, hasBareReturns } from '../text/lines.ts';
import { memoizeWeak, once } from '../util/memoize.ts';
import { compareText, groupBy } from '../util/group.ts';
import { folderAndAncestors } from '../util/paths.ts';
import {
  findMountFolder,
  isMounted,
  type FoundModule,
  type MissingModule,
  type ModuleRequest,
  type ModuleResolver,
} from './mounts.ts';
import type { FileStore } from './store.ts';

export const MAX_FILE_BYTES = 5 * 1024 * 1024;
const MAX_SYMLINK_HOPS = 40;

export interface ReadFailure {
  /** `pending`: not loaded yet; the scan loads it and goes again. */
  readonly failure: 'missing' | 'outside' | 'pending' | 'unreadable';
  /** Follows the file's name: "is not UTF-8 text". */
  readonly reason: string;
  /** The text of a file that is refused only for its line endings. */
  readonly refusedText?: string;
}

export interface TextFile {
  /** With symlinks resolved: the file that an edit must change. */
  readonly path: string;
  readonly text: string;
}

const MISSING: ReadFailure = { failure: 'missing', reason: 'does not exist' };
const OUTSIDE: ReadFailure = { failure: 'outside', reason: 'is outside the repository' };
const PENDING: ReadFailure = { failure: 'pending', reason: 'is not loaded yet' };
const unreadable = (reason: string): ReadFailure => ({ failure: 'unreadable', reason });

/** The YAML library, which reads these, takes no bare carriage return for a line break. HCL's parser speaks for itself. */
const DATA_FILE = /\.ya?ml$|(?<!\.tf|\.tfvars)\.json$/;

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** What a snapshot shares with its edited copies. */
interface SharedSnapshotState {
  readonly store: FileStore;
  readonly pending: Set<string>;
  readonly texts: Map<string, TextFile | ReadFailure>;
  /** The stored files whose paths are known to lead through no symlink. */
  readonly realPaths: Set<string>;
  readonly folders: Map<string, readonly string[]>;
  /** With those that hold only other folders. */
  readonly allFolders: () => Set<string>;
  /** By their top folders. */
  readonly mounts: Map<string, FileStore>;
}

const sortPaths = memoizeWeak(({ files }: FileStore): readonly string[] => [...files.keys()].toSorted(compareText));

const groupByFolder = (store: FileStore): Map<string, string[]> =>
  groupBy(sortPaths(store), (path) => posix.dirname(path));

/** The files of one version of a repository, read-only. Paths run from its root, which is `.`. */
export class Snapshot {
  readonly #shared: SharedSnapshotState;
  readonly #edited: ReadonlyMap<string, string>;
  readonly #created: readonly string[];
  readonly #modules: ModuleResolver | undefined;

  private constructor(shared: SharedSnapshotState, edited: ReadonlyMap<string, string>, modules?: ModuleResolver) {
    this.#modules = modules;
    this.#shared = shared;
    this.#edited = edited;
    this.#created = [...edited.keys()].filter((path) => !shared.store.files.has(path));
  }

  static of(store: FileStore): Snapshot {
    const folders = groupByFolder(store);
    const allFolders = once(() => {
      const found = new Set(folders.keys());
      // A set's iterator also visits what is added meanwhile, so this reaches every ancestor.
      for (const folder of found) found.add(posix.dirname(folder));
      return found;
    });
    return new Snapshot(
      { store, pending: new Set(), texts: new Map(), realPaths: new Set(), folders, allFolders, mounts: new Map() },
      new Map(),
    );
  }

  get store(): FileStore {
    return this.#shared.store;
  }

  /** The store that has a path: that of its mount, or the repository's. */
  storeAt(path: string): FileStore {
    return this.#shared.mounts.get(findMountFolder(path) ?? '') ?? this.store;
  }

  withModules(modules: ModuleResolver): Snapshot {
    return new Snapshot(this.#shared, this.#edited, modules);
  }

  withoutEdits(): Snapshot {
    return new Snapshot(this.#shared, new Map(), this.#modules);
  }

  mayMountModule(source: string): boolean {
    return this.#modules?.mayResolve(source) ?? false;
  }

  /** Finds a module from outside the repository, and makes its files readable. */
  mountModule(request: ModuleRequest): FoundModule | MissingModule {
    const found = this.#modules?.resolve(request) ?? {};
    const { mounts, folders, allFolders } = this.#shared;
    if ('mount' in found && !mounts.has(found.mount.folder)) {
      mounts.set(found.mount.folder, found.mount.store);
      for (const [folder, files] of groupByFolder(found.mount.store)) {
        folders.set(folder, files);
        for (const above of folderAndAncestors(folder)) allFolders().add(above);
      }
    }
    return found;
  }

  /** The files that edits changed or created, with their text. */
  get edited(): ReadonlyMap<string, string> {
    return this.#edited;
  }

  paths(): string[] {
    const stored = sortPaths(this.store);
    return this.#created.length > 0 ? [...stored, ...this.#created].toSorted(compareText) : [...stored];
  }

  /** The paths that start with a prefix, which may lie in a mount. */
  pathsStartingWith(prefix: string): string[] {
    const paths = isMounted(prefix) ? [...this.storeAt(prefix).files.keys()].toSorted(compareText) : this.paths();
    return paths.filter((path) => path.startsWith(prefix));
  }

  /** The files and symlinks directly in a folder, which must be resolved already. */
  filesIn(folder: string): readonly string[] {
    const stored = this.#shared.folders.get(folder) ?? [];
    const created = this.#created.filter((path) => posix.dirname(path) === folder);
    return created.length > 0 ? [...stored, ...created].toSorted(compareText) : stored;
  }

  /** Whether a folder holds a file at any depth. It must be resolved already. */
  hasFolder(folder: string): boolean {
    return this.#shared.allFolders().has(folder);
  }

  /** Follows `..` and symlinks as a file system would, never out of the root or a mount. The result need not exist. */
  resolve(path: string): string | ReadFailure {
    if (posix.isAbsolute(path)) return OUTSIDE;
    const resolved: string[] = [];
    const rest = path.split('/').reverse();
    let hops = 0;
    for (let name = rest.pop(); name !== undefined; name = rest.pop()) {
      if (name === '' || name === '.') continue;
      if (name === '..') {
        const leavesMount = resolved.length === 2 && isMounted(resolved.join('/'));
        if (leavesMount || resolved.pop() === undefined) return OUTSIDE;
        continue;
      }
      const here = resolved.length > 0 ? `${resolved.join('/')}/${name}` : name;
      if (!this.storeAt(here).files.get(here)?.symlink) {
        resolved.push(name);
        continue;
      }
      if (++hops > MAX_SYMLINK_HOPS) return unreadable('is a loop of symlinks');
      const link = this.#readStoredText(here);
      if ('failure' in link) return link;
      if (posix.isAbsolute(link.text)) return OUTSIDE;
      rest.push(...link.text.split('/').reverse());
    }
    return resolved.join('/') || '.';
  }

  readText(path: string): TextFile | ReadFailure {
    const real = this.#shared.realPaths.has(path) ? path : this.resolve(path);
    if (typeof real !== 'string') return real;
    if (real === path && this.store.files.has(path)) this.#shared.realPaths.add(path);
    const text = this.#edited.get(real);
    return text === undefined ? this.#readStoredText(real) : { path: real, text };
  }

  /** The text of a file that a span points into; empty for one that is yet to be created. */
  textOf(path: string): string {
    const file = this.readText(path);
    return 'failure' in file ? '' : file.text;
  }

  readBytes(path: string): Uint8Array | ReadFailure {
    const real = this.resolve(path);
    if (typeof real !== 'string') return real;
    const text = this.#edited.get(real);
    return text === undefined ? this.#readStoredBytes(real) : Buffer.from(text);
  }

  withEdits(edits: readonly TextEdit[]): Snapshot {
    const edited = new Map(this.#edited);
    for (const [file, group] of groupBy(edits, (edit) => edit.file)) {
      edited.set(file, applyEdits(this.textOf(file), group));
    }
    return new Snapshot(this.#shared, edited, this.#modules);
  }

  /** The same snapshot, with the whole text of these files replaced. */
  withTexts(texts: ReadonlyMap<string, string>): Snapshot {
    return new Snapshot(this.#shared, new Map([...this.#edited, ...texts]), this.#modules);
  }

  /** The files that reads have found pending since the last load. */
  get pending(): ReadonlySet<string> {
    return this.#shared.pending;
  }

  /** Loads, in one batch, the files that reads found pending. False when there were none. */
  async loadPending(): Promise<boolean> {
    const paths = [...this.#shared.pending];
    this.#shared.pending.clear();
    for (const [store, inStore] of groupBy(paths, (path) => this.storeAt(path))) await store.load(inStore);
    return paths.length > 0;
  }

  #readStoredBytes(path: string): Uint8Array | ReadFailure {
    const store = this.storeAt(path);
    const file = store.files.get(path);
    if (!file) return MISSING;
    const tooLarge = unreadable(`is larger than the limit of ${MAX_FILE_BYTES / 1024 / 1024} MiB`);
    if ((file.size ?? 0) > MAX_FILE_BYTES) return tooLarge;
    const bytes = store.bytes(path);
    if (bytes instanceof Error) return unreadable(`cannot be read: ${bytes.message}`);
    if (bytes) return bytes.length > MAX_FILE_BYTES ? tooLarge : bytes;
    this.#shared.pending.add(path);
    return PENDING;
  }

  #readStoredText(path: string): TextFile | ReadFailure {
    let file = this.#shared.texts.get(path);
    if (file) return file;
    const bytes = this.#readStoredBytes(path);
    if ('failure' in bytes) return bytes;
    try {
      const text = utf8.decode(bytes);
      const isRefused = DATA_FILE.test(path) && hasBareReturns(text);
      file = isRefused ? { ...unreadable(`has ${BARE_RETURNS}`), refusedText: text } : { path, text };
    } catch {
      file = unreadable('is not UTF-8 text: it is encrypted, binary or saved in another encoding');
    }
    this.#shared.texts.set(path, file);
    return file;
  }
}
