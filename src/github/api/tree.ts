import { posix } from 'node:path';
import { UsageError } from '../../product.ts';
import { groupBy } from '../../util/group.ts';
import { code } from '../../text/prose.ts';
import type { GitHubClient } from './client.ts';
import type { ChangedFile } from './pulls.ts';

export interface TreeFile {
  /** The blob's SHA. */
  readonly id: string;
  readonly size: number;
  readonly symlink: boolean;
  readonly executable: boolean;
}

export type GitTree = ReadonlyMap<string, TreeFile>;

/** Lists the files of commits and trees. Each SHA is listed once, so that two commits share their unchanged folders. */
export class TreeCache {
  readonly #github: GitHubClient;
  readonly #listed = new Map<string, GitTree>();

  constructor(github: GitHubClient) {
    this.#github = github;
  }

  async list(sha: string): Promise<GitTree> {
    const tree = this.#listed.get(sha) ?? (await this.#fetch(sha));
    this.#listed.set(sha, tree);
    return tree;
  }

  async #fetch(sha: string): Promise<GitTree> {
    const { octokit, repo } = this.#github;
    const { data: whole } = await octokit.git.getTree({ ...repo, tree_sha: sha, recursive: 'true' });
    const { data: listing } = whole.truncated ? await octokit.git.getTree({ ...repo, tree_sha: sha }) : { data: whole };
    if (listing.truncated) throw new UsageError(`The git tree ${code(sha)} has more entries than GitHub will list.`);

    const files = new Map<string, TreeFile>();
    for (const { path, type, mode, sha: id, size = 0 } of listing.tree) {
      if (type === 'blob') files.set(path, { id, size, symlink: mode === '120000', executable: mode === '100755' });
      if (type === 'tree' && whole.truncated) {
        for (const [inner, file] of await this.list(id)) files.set(`${path}/${inner}`, file);
      }
    }
    return files;
  }
}

/** Every path that differs. Unlike GitHub's own list of a pull request's files, this has no limit. */
export function changedPaths(before: GitTree, after: GitTree): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path)?.id !== after.get(path)?.id);
}

/** The files that have a new path and the same content. Among identical files, the one with the same name is taken. */
export function detectMovedFiles(before: GitTree, after: GitTree): ChangedFile[] {
  const removed = [...before.keys()].filter((path) => !after.has(path));
  const removedByContent = groupBy(removed, (path) => before.get(path)?.id);
  return [...after].flatMap(([filename, { id }]) => {
    const identical = before.has(filename) ? [] : (removedByContent.get(id) ?? []);
    const sameName = identical.filter((path) => posix.basename(path) === posix.basename(filename));
    const [previous, ...others] = sameName.length > 0 ? sameName : identical;
    return previous !== undefined && others.length === 0 ? [{ filename, previous_filename: previous }] : [];
  });
}
