import * as z from 'zod/mini';
import type { GitHub } from './client.ts';

export const MOST_LISTED_FILES = 3000;

export interface Pull {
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
const side = z.object({ sha: z.string(), ref: z.string(), repo: z.nullish(z.object({ full_name: z.string() })) });
const pull = z.object({
  number: z.number(),
  state: z.string(),
  merged: z.nullish(z.boolean()),
  head: side,
  base: side,
});

/** Reads a pull request as both the API and an event give it. */
export function parsePull(data: unknown): Pull {
  const { number, state, merged, head, base } = pull.parse(data);
  const ended = merged ? 'merged' : 'closed';
  const fromFork = head.repo?.full_name !== base.repo?.full_name;
  return { number, state: state === 'open' ? 'open' : ended, head, base, fromFork };
}

export async function getPull({ octokit, repo }: GitHub, number: number): Promise<Pull> {
  const { data } = await octokit.pulls.get({ ...repo, pull_number: number });
  return parsePull(data);
}

export function listFiles({ octokit, repo }: GitHub, number: number): Promise<ChangedFile[]> {
  return octokit.paginate(octokit.pulls.listFiles, { ...repo, pull_number: number, per_page: 100 });
}
