// Gets the files of a commit out of a clone, without changing the clone.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { FixCommit } from './table.ts';

/** A partial clone would otherwise download the files that it lacks. */
const OFFLINE = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };

/** Finds the git directory of a clone, bare or not, at `OWNER+NAME` or `OWNER+NAME/repo`. */
export function findGitDirectory(clones: string, repo: string): string | undefined {
  return ['.git', '.', 'repo/.git', 'repo']
    .map((inner) => resolve(clones, repo.replace('/', '+'), inner))
    .find((directory) => existsSync(join(directory, 'HEAD')));
}

/** Says why a commit cannot be replayed from these clones, if it cannot. */
export function checkClone(clones: string, { repo, sha }: FixCommit): string | undefined {
  const gitDirectory = findGitDirectory(clones, repo);
  if (!gitDirectory) {
    const target = join(clones, repo.replace('/', '+'));
    return `There is no clone of ${repo}. Run: git clone --bare https://github.com/${repo}.git ${target}`;
  }
  const { status } = spawnSync('git', ['--git-dir', gitDirectory, 'cat-file', '-e', `${sha}^`], { env: OFFLINE });
  return status === 0 ? undefined : `The clone of ${repo} lacks ${sha} or its parent. Fetch its whole history.`;
}

/** Calls `use` with a temporary folder that holds the files of the revision. */
export function withCheckout<Result>(
  clones: string,
  repo: string,
  revision: string,
  use: (tree: string) => Result,
): Result {
  const gitDirectory = findGitDirectory(clones, repo);
  if (!gitDirectory) throw new Error(`There is no clone of ${repo}.`);
  const scratch = mkdtempSync(join(tmpdir(), 'replay-'));
  try {
    // The scanner needs a repository to find its root, and the remote to recognise sources that name the repository itself.
    const tree = join(scratch, 'tree');
    execFileSync('git', ['init', '--quiet', tree], { stdio: 'pipe' });
    execFileSync('git', ['-C', tree, 'remote', 'add', 'origin', `https://github.com/${repo}.git`]);

    const git = ['--git-dir', gitDirectory, '--work-tree', tree];
    const env = { ...OFFLINE, GIT_INDEX_FILE: join(scratch, 'index'), GIT_LFS_SKIP_SMUDGE: '1' };
    execFileSync('git', [...git, 'read-tree', revision], { env, stdio: 'pipe' });
    // The status is ignored because a partial clone lacks large files. Unlike `git archive`, this writes all the others.
    spawnSync('git', [...git, 'checkout-index', '--all'], { env, cwd: tree, stdio: 'ignore' });
    return use(tree);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
