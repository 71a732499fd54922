import { posix } from 'node:path';
import type { MissingModule } from '../../snapshot/mounts.ts';
import type { ReadFailure, Snapshot, TextFile } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import { compareText } from '../../util/group.ts';
import { getOrCreate, memoizeWeak } from '../../util/memoize.ts';
import type { SourceBlock } from './blocks.ts';
import { ModuleSource } from './module-source.ts';
import { configurationFilesIn, isConfigurationFile, isOverrideFile, isVarFile } from './paths.ts';

const LOCAL_SOURCE = /^\.\.?([/\\]|$)/;
const MAY_CALL_LOCALLY = /\bsource\b[^\n]{0,200}"\.\.?[/\\"]/;
const SOURCE_ARGUMENT = /\bsource"?\s*[=:]\s*"([^."\n][^"\n]*)"/g;

const mayCallLocally = (read: TextFile | ReadFailure | undefined): boolean =>
  read !== undefined && 'text' in read && MAY_CALL_LOCALLY.test(read.text);

/** What reading a folder gave. The module is parsed only when it is needed. */
interface FolderContents {
  /** The files that the texts came from, with symlinks resolved. */
  readonly files: readonly string[];
  /** Every call of a local module is among these. Only the files that may hold one are parsed for it. */
  readonly calls: readonly SourceBlock[];
  /** The sources in its text that are not local. A provider's is among them. */
  readonly remoteSources: readonly string[];
  module?: ModuleSource;
}

interface ModuleListing {
  readonly folders: readonly string[];
  readonly varFiles: readonly string[];
}

// Edited copies of a snapshot share its store, and so the work on the folders that the edits leave alone.
const sharedCacheFor = memoizeWeak(({ files }: FileStore) => ({
  listing: listModulesAndVarFiles([...files.keys()]),
  readings: new Map<string, FolderContents>(),
}));

/** The modules of a snapshot, and which of them call which. */
export class ModuleRepository {
  readonly snapshot: Snapshot;
  /** The folders that hold a module, sorted. */
  readonly folders: readonly string[];
  readonly varFiles: readonly string[];
  readonly #shared: Map<string, FolderContents>;
  readonly #contentsByFolder = new Map<string, FolderContents>();
  readonly #editedFolders: ReadonlySet<string>;
  readonly #callees = new Map<string, readonly string[]>();
  readonly #calleeOfCall = new Map<SourceBlock, string | ReadFailure | undefined>();
  readonly #reached = new Map<string, ReadonlySet<string>>();
  readonly #called: ReadonlySet<string>;

  constructor(snapshot: Snapshot) {
    const { store, edited } = snapshot;
    const shared = sharedCacheFor(store);
    const creates = [...edited.keys()].some((path) => !store.files.has(path));
    const listing = creates ? listModulesAndVarFiles(snapshot.paths()) : shared.listing;

    this.snapshot = snapshot;
    this.folders = listing.folders;
    this.varFiles = listing.varFiles;
    this.#shared = shared.readings;
    this.#editedFolders = new Set([...edited.keys()].map((path) => posix.dirname(path)));
    this.#called = new Set(this.folders.flatMap((folder) => this.#findLocalCallees(folder)));
  }

  module(folder: string): ModuleSource {
    const contents = this.#readFolder(folder);
    contents.module ??= new ModuleSource(this.snapshot, folder);
    return contents.module;
  }

  /** The files that a module is read from, with symlinks resolved. */
  moduleFiles(folder: string): readonly string[] {
    return this.#readFolder(folder).files;
  }

  isLibrary(folder: string): boolean {
    return this.#called.has(folder) || folder.split('/').includes('modules');
  }

  /** The path that a call names, unresolved. Undefined when its source is not local. */
  sourcePath(folder: string, call: SourceBlock): string | undefined {
    const source = call.constant('source');
    return source !== undefined && LOCAL_SOURCE.test(source) ? `${folder}/${source.replaceAll('\\', '/')}` : undefined;
  }

  /** Mounts the module of a call whose source is not local, or tells why it cannot be. */
  mount(folder: string, call: SourceBlock): { folder: string; isPinned: boolean } | MissingModule {
    const source = call.constant('source');
    if (source === undefined) return {};
    const version = call.attributes.has('version') ? (call.constant('version') ?? null) : undefined;
    const found = this.snapshot.mountModule({ source, version, folder, label: call.label });
    if (!('mount' in found)) return found;
    const real = this.snapshot.resolve(`${found.mount.folder}/${found.subdirectory}`);
    return typeof real === 'string' && configurationFilesIn(this.snapshot, real).length > 0
      ? { folder: real, isPinned: found.isPinned }
      : { reason: 'its package has no Terraform files in that folder' };
  }

  /** The folder that a call names. Undefined when its source is neither local nor mounted. */
  callee(folder: string, call: SourceBlock): string | ReadFailure | undefined {
    if (!this.#calleeOfCall.has(call)) {
      const path = this.sourcePath(folder, call);
      const mounted = path === undefined ? this.mount(folder, call) : {};
      const mountedFolder = 'folder' in mounted ? mounted.folder : undefined;
      this.#calleeOfCall.set(call, path === undefined ? mountedFolder : this.snapshot.resolve(path));
    }
    return this.#calleeOfCall.get(call);
  }

  /** Why a call of a local module finds none. */
  findCallFailure(folder: string, call: SourceBlock): ReadFailure | undefined {
    const callee = this.callee(folder, call);
    if (typeof callee !== 'string') return callee;
    return this.module(callee).files.length > 0
      ? undefined
      : { failure: 'missing', reason: 'is not in the repository' };
  }

  /** The folder itself and those of the local and mounted modules that it calls, at any depth. */
  reachedFrom(folder: string): ReadonlySet<string> {
    return getOrCreate(this.#reached, folder, () => {
      const reached = new Set([folder]);
      for (const next of reached) for (const callee of this.#findCallees(next)) reached.add(callee);
      return reached;
    });
  }

  #findCallees(folder: string): readonly string[] {
    return getOrCreate(this.#callees, folder, () => {
      const mayMount = this.#readFolder(folder).remoteSources.some((source) => this.snapshot.mayMountModule(source));
      return mayMount
        ? this.#resolveCalls(folder, this.module(folder).blocks('module'))
        : this.#findLocalCallees(folder);
    });
  }

  #findLocalCallees(folder: string): string[] {
    const calls = this.#readFolder(folder).calls.filter((call) => this.sourcePath(folder, call) !== undefined);
    return this.#resolveCalls(folder, calls);
  }

  #resolveCalls(folder: string, calls: readonly SourceBlock[]): string[] {
    return calls.map((call) => this.callee(folder, call)).filter((callee) => typeof callee === 'string');
  }

  #readFolder(folder: string): FolderContents {
    const untouched = ({ files }: FolderContents): boolean =>
      !this.#editedFolders.has(folder) && !files.some((file) => this.snapshot.edited.has(file));
    const shared = this.#shared.get(folder);
    const known = this.#contentsByFolder.get(folder) ?? (shared && untouched(shared) ? shared : undefined);
    if (known) {
      this.#contentsByFolder.set(folder, known);
      return known;
    }

    const paths = configurationFilesIn(this.snapshot, folder);
    const reads = paths.map((path) => this.snapshot.readText(path));
    const calling = paths.filter((path, at) => isOverrideFile(path) || mayCallLocally(reads[at]));
    const contents = {
      files: reads.flatMap((read) => ('failure' in read ? [] : read.path)),
      calls: new ModuleSource(this.snapshot, folder, calling).blocks('module'),
      remoteSources: reads.flatMap((read) =>
        'text' in read ? Array.from(read.text.matchAll(SOURCE_ARGUMENT), ([, source = '']) => source) : [],
      ),
    };
    const pending = reads.some((read) => 'failure' in read && read.failure === 'pending');
    if (!pending && untouched(contents)) this.#shared.set(folder, contents);
    this.#contentsByFolder.set(folder, contents);
    return contents;
  }
}

function listModulesAndVarFiles(paths: readonly string[]): ModuleListing {
  const folders = new Set(paths.filter(isConfigurationFile).map((path) => posix.dirname(path)));
  return { folders: [...folders].toSorted(compareText), varFiles: paths.filter(isVarFile).toSorted(compareText) };
}
