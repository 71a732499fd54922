import { createHash } from 'node:crypto';
import { PRODUCT, UsageError } from '../../product.ts';
import { code } from '../../text/prose.ts';
import { computeBlobId } from '../api/blobs.ts';
import { createOnce } from '../api/create-once.ts';
import { changedPaths } from '../api/tree.ts';
import type { Job } from '../job.ts';
import { logAndContinue } from '../log.ts';

export interface BranchTip {
  readonly sha: string;
  readonly parent?: string;
  /** True if the commit is the Action's own, and nobody has amended or rebased it. */
  readonly ours: boolean;
}

export interface PlannedCommit {
  readonly parent: string;
  readonly subject: string;
  readonly files: ReadonlyMap<string, string>;
}

/**
 * Ties a commit's message to its tree and parents, so that it stops being ours once somebody amends or rebases it.
 * The author would not tell: with a personal token it is that same person.
 */
const checksumTrailer = (tree: string, parents: readonly string[]): string =>
  `Generated-by: ${PRODUCT} ${createHash('sha256')
    .update([tree, ...parents].join(' '))
    .digest('hex')
    .slice(0, 16)}`;

export async function readBranchTip({ github, commits }: Job, branch: string): Promise<BranchTip | undefined> {
  const sha = await commits.fetchBranchTip(branch);
  if (!sha) return undefined;
  const { data } = await github.octokit.git.getCommit({ ...github.repo, commit_sha: sha });
  const parents = data.parents.map((parent) => parent.sha);
  return { sha, parent: parents[0], ours: data.message.includes(checksumTrailer(data.tree.sha, parents)) };
}

export async function tipMatchesCommit(
  { commits }: Job,
  tip: BranchTip,
  { parent, files }: PlannedCommit,
): Promise<boolean> {
  if (tip.parent !== parent) return false;
  const tree = await commits.tree(tip.sha);
  return (
    changedPaths(await commits.tree(parent), tree).every((path) => files.has(path)) &&
    [...files].every(([path, text]) => tree.get(path)?.id === computeBlobId(Buffer.from(text)))
  );
}

/** Points the branch at a new commit. False if it is no longer at `tip`: somebody pushed meanwhile. */
export async function writeBranch(
  job: Job,
  branch: string,
  tip: BranchTip | undefined,
  commit: PlannedCommit,
): Promise<boolean> {
  const { octokit, repo } = job.github;
  const sha = await createCommit(job, commit);
  if ((await job.commits.fetchBranchTip(branch)) !== tip?.sha) return false;
  if (tip) {
    // An automatic retry could overwrite a push that was made after the check.
    await octokit.git.updateRef({ ...repo, ref: `heads/${branch}`, sha, force: true, request: { retries: 0 } });
  } else {
    await createOnce<unknown>(
      (options) => octokit.git.createRef({ ...repo, ref: `refs/heads/${branch}`, sha, ...options }),
      async () => ((await job.commits.fetchBranchTip(branch)) === sha ? sha : undefined),
    );
  }
  return true;
}

export async function deleteBranch({ github: { octokit, repo } }: Job, branch: string): Promise<void> {
  await octokit.git
    .deleteRef({ ...repo, ref: `heads/${branch}` })
    .catch(logAndContinue(`The branch ${code(branch)} was not deleted.`));
}

async function createCommit({ github, commits }: Job, { parent, subject, files }: PlannedCommit): Promise<string> {
  const { octokit, repo } = github;
  const existing = await commits.tree(parent);
  const entries = [...files].map(([path, content]) => {
    const file = existing.get(path);
    if (file?.symlink) throw new UsageError(`A fix would replace the symlink ${code(path)}.`);
    return { path, content, type: 'blob' as const, mode: file?.executable ? ('100755' as const) : ('100644' as const) };
  });
  const { data: base } = await octokit.git.getCommit({ ...repo, commit_sha: parent });
  // Without `base_tree` every other file would be deleted.
  const { data: tree } = await octokit.git.createTree({ ...repo, base_tree: base.tree.sha, tree: entries });
  // With no author or committer, GitHub signs the commit.
  const message = `${subject}\n\n${checksumTrailer(tree.sha, [parent])}`;
  const { data } = await octokit.git.createCommit({ ...repo, message, tree: tree.sha, parents: [parent] });
  return data.sha;
}
