// A mount is a package from outside this version of the repository, such as a registry module. Its files can be read at
// `(module)/NAME/...`, but no listing of the repository has them, no path leads out of them, and nothing edits them.
import type { FileStore } from './store.ts';

const MOUNTS_FOLDER = '(module)';

export const isMounted = (path: string): boolean => path.startsWith(`${MOUNTS_FOLDER}/`);

/** The top folder of the mount that holds a path. Undefined for the repository's own paths. */
export const findMountFolder = (path: string): string | undefined =>
  isMounted(path) ? path.split('/', 2).join('/') : undefined;

/** The arguments of a call that say which module it wants. */
export interface ModuleRequest {
  readonly source: string;
  /** The constraint. Undefined when there is none; null when it is not a constant. */
  readonly version?: string | null;
  /** The calling module's folder, and the call's label. */
  readonly folder: string;
  readonly label: string;
}

export interface Mount {
  /** Its top folder in a snapshot. */
  readonly folder: string;
  /** Its paths start with `folder`. */
  readonly store: FileStore;
}

export interface FoundModule {
  readonly mount: Mount;
  readonly subdirectory: string;
  /** The call allows no other code: it names one version, tag or commit. */
  readonly isPinned: boolean;
}

export interface MissingModule {
  /** A clause that follows "because". Undefined when nothing was tried. */
  readonly reason?: string;
  /** The `download` option would try to get it. */
  readonly isDownloadable?: boolean;
}

export interface ModuleResolver {
  /** A cheap test of a source alone. If it is false, `resolve` finds nothing. */
  mayResolve(source: string): boolean;
  /** A module that must first be fetched is missing: the scan loads it and asks again. */
  resolve(request: ModuleRequest): FoundModule | MissingModule;
}

/** `name` must tell these files from those of every other mount of the scan. Reports may show it. */
export function createMount(name: string, store: FileStore): Mount {
  const folder = `${MOUNTS_FOLDER}/${encodeURIComponent(name).replaceAll('%2F', '+').replaceAll('%40', '@')}`;
  const inStore = (path: string): string => path.slice(folder.length + 1);
  return {
    folder,
    store: {
      files: new Map(Array.from(store.files, ([path, file]) => [`${folder}/${path}`, file])),
      bytes: (path) => store.bytes(inStore(path)),
      load: (paths) => store.load(paths.map(inStore)),
    },
  };
}
