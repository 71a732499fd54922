import type { Finding } from '../../findings/finding.ts';
import { createOnce } from '../api/create-once.ts';
import { isThisRepository } from '../api/pulls.ts';
import type { Job } from '../job.ts';
import { addMarker, parseMarker } from '../names.ts';

const OPEN = 'follow-up';
const WITHDRAWN = 'withdrawn';
const KEY_LENGTH = 10;

/** A pull request from one of our branches. */
export interface FollowUp {
  readonly number: number;
  readonly url: string;
  /** `withdrawn`: we closed it. `declined`: a person did. */
  readonly state: 'open' | 'merged' | 'withdrawn' | 'declined';
  readonly closedAt: string | null;
  readonly branch: string;
  readonly headSha: string;
  readonly base: string;
  /** Undefined if a person opened the pull request from a compare link. The Action never edits a person's text. */
  readonly text?: FollowUpText;
}

export interface FollowUpText {
  readonly title: string;
  readonly body: string;
}

/** The first line of the body: a hidden record of the findings that the follow-up fixes. */
export const formatFixedRecord = (fixed: readonly Finding[]): string =>
  `<!-- fixes ${fixed.map(({ fingerprint }) => fingerprint.slice(0, KEY_LENGTH)).join(' ')} -->`;

/** Tells whether any of these follow-ups has the finding on record. */
export function createFixedByCheck(followUps: readonly FollowUp[]): (finding: Finding) => boolean {
  const keys = new Set(followUps.flatMap(({ text }) => /^<!-- fixes (.*) -->/.exec(text?.body ?? '')?.[1]?.split(' ')));
  return ({ fingerprint }) => keys.has(fingerprint.slice(0, KEY_LENGTH));
}

/** Newest first. Without a branch: every open pull request from this repository's own branches. */
export async function listFollowUps({ github, inputs }: Job, branch?: string): Promise<FollowUp[]> {
  const { octokit, repo } = github;
  const filter = branch ? { state: 'all' as const, head: `${repo.owner}:${branch}` } : { state: 'open' as const };
  const pulls = await octokit.paginate(octokit.pulls.list, { ...repo, ...filter, per_page: 100 });
  const followUps: FollowUp[] = [];
  for (const pull of pulls.toSorted((a, b) => b.number - a.number)) {
    if (!isThisRepository(github, pull.head.repo?.full_name) || (branch && pull.head.ref !== branch)) continue;
    const marker = parseMarker(inputs.name, pull.body ?? '');
    const content = marker && (await github.isSelf(pull.user, pull.number)) ? marker : undefined;
    const closed = content?.key === WITHDRAWN ? 'withdrawn' : 'declined';
    const ended = pull.merged_at ? 'merged' : closed;
    followUps.push({
      number: pull.number,
      url: pull.html_url,
      state: pull.state === 'open' ? 'open' : ended,
      closedAt: pull.closed_at,
      branch: pull.head.ref,
      headSha: pull.head.sha,
      base: pull.base.ref,
      text: content && { title: pull.title, body: content.body },
    });
  }
  return followUps;
}

export const findOpenFollowUp = (followUps: readonly FollowUp[]): FollowUp | undefined =>
  followUps.find(({ state }) => state === 'open');

/** Returns the URL of the new pull request. */
export function createFollowUp(
  job: Job,
  branch: string,
  base: string,
  { title, body }: FollowUpText,
  isDraft = false,
): Promise<string> {
  const { octokit, repo } = job.github;
  const pull = {
    ...repo,
    head: branch,
    base,
    title,
    body: addMarker(job.inputs.name, OPEN, body),
    ...(isDraft && { draft: true }),
  };
  return createOnce(
    async (options) => (await octokit.pulls.create({ ...pull, ...options })).data.html_url,
    async () => findOpenFollowUp(await listFollowUps(job, branch))?.url,
  );
}

/** Sends only the fields that have changed. */
export async function updateFollowUp(job: Job, followUp: FollowUp, base: string, text?: FollowUpText): Promise<void> {
  const { octokit, repo } = job.github;
  const old = followUp.text;
  const reworded = old && text && (old.title !== text.title || old.body.trim() !== text.body.trim());
  if (!reworded && followUp.base === base) return;
  await octokit.pulls.update({
    ...repo,
    pull_number: followUp.number,
    ...(followUp.base !== base && { base }),
    ...(reworded && { title: text.title, body: addMarker(job.inputs.name, OPEN, text.body) }),
  });
}

export async function withdrawFollowUp({ github, inputs }: Job, followUp: FollowUp, reason: string): Promise<void> {
  const body = addMarker(inputs.name, WITHDRAWN, reason);
  await github.octokit.pulls.update({ ...github.repo, pull_number: followUp.number, state: 'closed', body });
}
