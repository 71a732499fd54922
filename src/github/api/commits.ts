import { Snapshot } from '../../snapshot/snapshot.ts';
import { BlobCache } from './blobs.ts';
import type { GitHubClient } from './client.ts';
import { hasStatus, ignoreNotFound } from './errors.ts';
import { findMergeBase } from './merge-base.ts';
import type { ChangedFile } from './pulls.ts';
import { detectMovedFiles, type GitTree, TreeCache } from './tree.ts';

/** Reads the repository's commits by SHA. Nothing is checked out and nothing is run. */
export class CommitReader {
  readonly #github: GitHubClient;
  readonly #trees: TreeCache;
  readonly #blobs: BlobCache;

  constructor(github: GitHubClient, workspace: string) {
    this.#github = github;
    this.#trees = new TreeCache(github);
    this.#blobs = new BlobCache(github, workspace);
  }

  tree(sha: string): Promise<GitTree> {
    return this.#trees.list(sha);
  }

  async snapshot(sha: string): Promise<Snapshot> {
    const files = await this.tree(sha);
    return Snapshot.of({
      files,
      bytes: (path) => {
        const file = files.get(path);
        return file && this.#blobs.get(path, file);
      },
      load: (paths) => this.#blobs.load(paths.flatMap((path) => files.get(path) ?? [])),
    });
  }

  /**
   * Returns the merge base and some of the changed files. The list may be cut short, so use it only to find renames.
   */
  async compare(base: string, head: string): Promise<{ mergeBase: string; files: readonly ChangedFile[] }> {
    const { octokit, repo } = this.#github;
    try {
      const basehead = `${base}...${head}`;
      const { data } = await octokit.repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 });
      return { mergeBase: data.merge_base_commit.sha, files: data.files ?? [] };
    } catch (error) {
      // GitHub answers 422 when the diff takes too long to generate.
      const mergeBase = hasStatus(error, 422) ? await findMergeBase(this.#github, base, head) : undefined;
      if (!mergeBase) throw error;
      return { mergeBase, files: detectMovedFiles(await this.tree(mergeBase), await this.tree(head)) };
    }
  }

  /** The answer is never cached. It is undefined if there is no such branch. */
  async fetchBranchTip(branch: string): Promise<string | undefined> {
    const { octokit, repo } = this.#github;
    const response = await octokit.git.getRef({ ...repo, ref: `heads/${branch}` }).catch(ignoreNotFound);
    return response?.data.object.sha;
  }
}
