import type { GitHubClient } from './client.ts';

const PAGE_SIZE = 100;
/** The pages to read of each of the two histories. A workflow's token has only 1,000 requests an hour. */
const MAX_PAGES = 50;

/**
 * Finds a merge base without asking GitHub for a diff. Both histories are listed newest first, a page at a time, until
 * they meet. Undefined when they do not meet within the limit.
 */
export async function findMergeBase(
  { octokit, repo }: GitHubClient,
  base: string,
  head: string,
): Promise<string | undefined> {
  const parents = new Map<string, readonly string[]>();
  const [baseCommits, headCommits] = [new Set<string>(), new Set<string>()];
  const unfinished = new Set([
    { sha: base, commits: baseCommits },
    { sha: head, commits: headCommits },
  ]);
  for (let page = 1; page <= MAX_PAGES && unfinished.size > 0; page++) {
    for (const history of unfinished) {
      const { data, headers } = await octokit.repos.listCommits({
        ...repo,
        sha: history.sha,
        per_page: PAGE_SIZE,
        page,
      });
      for (const commit of data) {
        history.commits.add(commit.sha);
        parents.set(
          commit.sha,
          commit.parents.map(({ sha }) => sha),
        );
      }
      if (!headers.link?.includes('rel="next"')) unfinished.delete(history);
    }
    // The order follows commit dates, which can be wrong, so the parent of a shared commit is ruled out explicitly.
    const shared = [...headCommits].filter((sha) => baseCommits.has(sha));
    const older = new Set(shared.flatMap((sha) => parents.get(sha) ?? []));
    const newest = shared.find((sha) => !older.has(sha));
    if (newest) return newest;
  }
  return undefined;
}
