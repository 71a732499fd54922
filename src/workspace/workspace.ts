import { existsSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { CONFIG_FILES } from '../config/types.ts';
import { UsageError } from '../product.ts';
import { describeFileError, createFolderStore } from '../snapshot/folder-store.ts';
import { listFolders, findGitRepository, type FileListing } from '../snapshot/listing.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { code } from '../text/prose.ts';

/** The files that a command line points at. */
export interface Workspace {
  /** The top of the git repository, or else the folder that holds what is scanned. */
  readonly root: string;
  readonly inGit: boolean;
  /** Why git would not open the repository. */
  readonly refusal?: string;
  readonly snapshot: Snapshot;
  /** What to scan, from the root. Empty for all of it. */
  readonly paths: readonly string[];
  readonly varFiles: readonly string[];
  readonly unreadableFolders: FileListing['unreadableFolders'];
  /** Where a path of the snapshot is on disk. */
  readonly locate: (path: string) => string;
  /** A path of the snapshot, from the working folder. */
  readonly displayPath: (path: string) => string;
}

/** Stands for `..` in the snapshot's path of a var file outside the root, since no path may lead out of a snapshot. */
const PARENT = '(parent)';

export const relativePosixPath = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/') || '.';

export function isInsideDirectory(folder: string, path: string): boolean {
  const steps = relativePosixPath(folder, path);
  return !/^\.\.(\/|$)/.test(steps) && !isAbsolute(steps);
}

/** Resolves symlinks, as `process.cwd()` does, so that the report's paths do not lead out of the link and back in. */
export function resolveWorkingFolder(folder: string): string {
  if (!statOrThrow('.', folder, 'the working folder ').isDirectory()) {
    throw new UsageError(`The working folder ${code(folder)} is not a folder.`);
  }
  return realpathSync(folder);
}

export function openWorkspace(cwd: string, targets: readonly string[], varFiles: readonly string[]): Workspace {
  const resolvedTargets = (targets.length > 0 ? targets : ['.']).map((target) => resolveTarget(cwd, target));
  const folders = [...new Set(resolvedTargets.map(({ folder }) => folder))];
  let common = folders[0] ?? cwd;
  while (!folders.every((folder) => isInsideDirectory(common, folder)) && common !== dirname(common))
    common = dirname(common);

  const { top: repository, refusal } = findGitRepository(common);
  const root = repository ?? common;
  // What far-apart folders have in common may be the whole disk.
  const listed =
    repository || isInsideDirectory(cwd, root)
      ? [{ path: '.', inGit: repository !== undefined }]
      : folders.map((folder) => ({
          path: relativePosixPath(root, folder),
          inGit: findGitRepository(folder).top !== undefined,
        }));
  const { files, unreadableFolders } = listFolders(root, listed);

  // What the user names is read even if git ignores it.
  const outside = new Map<string, string>();
  const varFilePaths = varFiles.map((name) => {
    if (!statOrThrow(cwd, name, '--var-file ').isFile())
      throw new UsageError(`--var-file ${code(name)} is not a file.`);
    const real = realpathSync(resolve(cwd, name));
    const path = relativePosixPath(root, real).replace(/^(\.\.\/)+/, (steps) => steps.replaceAll('..', PARENT));
    if (!isInsideDirectory(root, real)) outside.set(path, real);
    return path;
  });
  const namedFiles = resolvedTargets.flatMap(({ file }) => (file ? relativePosixPath(root, file) : []));
  const configs = repository ? [] : CONFIG_FILES.filter((name) => existsSync(join(root, name)));
  for (const path of [...namedFiles, ...varFilePaths, ...configs]) files.add(path);

  const locate = (path: string): string => outside.get(path) ?? join(root, path);
  const paths = resolvedTargets.map(({ file, folder }) => relativePosixPath(root, file ?? folder));
  return {
    root,
    inGit: repository !== undefined,
    refusal,
    snapshot: Snapshot.of(createFolderStore(files, locate)),
    paths: paths.includes('.') ? [] : paths,
    varFiles: varFilePaths,
    unreadableFolders,
    locate,
    displayPath: (path) => relativePosixPath(cwd, locate(path)),
  };
}

/** A file keeps its own name: if it is a symlink, it belongs to the module that holds the link. */
function resolveTarget(cwd: string, target: string): { folder: string; file?: string } {
  const path = resolve(cwd, target);
  if (statOrThrow(cwd, target).isDirectory()) return { folder: realpathSync(path) };
  const folder = realpathSync(dirname(path));
  return { folder, file: join(folder, basename(path)) };
}

function statOrThrow(cwd: string, name: string, label = ''): Stats {
  try {
    return statSync(resolve(cwd, name));
  } catch (error) {
    throw new UsageError(`Cannot read ${label}${code(name)}: ${describeFileError(error)}.`);
  }
}
