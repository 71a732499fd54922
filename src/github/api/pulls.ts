import * as z from 'zod/mini';
import type { GitHubClient } from './client.ts';

export const MAX_LISTED_FILES = 3000;

export interface PullRequest {
  readonly number: number;
  readonly state: 'open' | 'closed' | 'merged';
  readonly head: { readonly sha: string; readonly ref: string };
  readonly base: { readonly sha: string; readonly ref: string };
  readonly fromFork: boolean;
}

export interface ChangedFile {
  readonly filename: string;
  readonly previous_filename?: string;
  /** Absent for a large diff. */
  readonly patch?: string;
}

// A deleted fork has no repository.
const pullSideSchema = z.object({
  sha: z.string(),
  ref: z.string(),
  repo: z.nullish(z.object({ full_name: z.string() })),
});
const pullSchema = z.object({
  number: z.number(),
  state: z.optional(z.string()),
  merged: z.nullish(z.boolean()),
  merged_at: z.nullish(z.string()),
  head: pullSideSchema,
  base: pullSideSchema,
});

export const isThisRepository = ({ repo: { owner, repo } }: GitHubClient, fullName: string | undefined): boolean =>
  fullName?.toLowerCase() === `${owner}/${repo}`.toLowerCase();

/** Reads a pull request as both the API and an event give it. */
export function parsePull(github: GitHubClient, data: unknown): PullRequest {
  const { number, state, merged, merged_at: mergedAt, head, base } = pullSchema.parse(data);
  const ended = merged || mergedAt ? 'merged' : 'closed';
  const fromFork = !isThisRepository(github, head.repo?.full_name);
  return { number, state: state === 'closed' ? ended : 'open', head, base, fromFork };
}

export async function getPull(github: GitHubClient, number: number): Promise<PullRequest> {
  const { data } = await github.octokit.pulls.get({ ...github.repo, pull_number: number });
  return parsePull(github, data);
}

export function listChangedFiles({ octokit, repo }: GitHubClient, number: number): Promise<ChangedFile[]> {
  return octokit.paginate(octokit.pulls.listFiles, { ...repo, pull_number: number, per_page: 100 });
}
