// A follow-up is a pull request that the Action opens with its fixes. It targets the branch that was scanned, and holds
// one commit, which is rewritten on each run until a person commits to the branch.
import { code } from '../../text/prose.ts';
import { encodeUrlPath } from '../api/client.ts';
import { explainError, isPermissionDenied } from '../api/errors.ts';
import type { Job } from '../job.ts';
import { warn } from '../log.ts';
import { deleteBranch, tipMatchesCommit, readBranchTip, type BranchTip, writeBranch } from './branch.ts';
import type { FixProposal } from './proposal.ts';
import {
  createFollowUp,
  type FollowUp,
  type FollowUpText,
  findOpenFollowUp,
  updateFollowUp,
  withdrawFollowUp,
} from './pulls.ts';
import { formatFollowUpText, formatPatchNote } from './text.ts';

export interface FollowUpOutcome {
  /** The URL of the follow-up pull request, if one is open. */
  readonly url?: string;
  /** Markdown paragraphs. */
  readonly notes: readonly string[];
}

export const NO_FOLLOW_UP: FollowUpOutcome = { notes: [] };

export const combineOutcomes = (...outcomes: readonly FollowUpOutcome[]): FollowUpOutcome => ({
  url: outcomes.find(({ url }) => url)?.url,
  notes: outcomes.flatMap(({ notes }) => notes),
});

/** Where a follow-up goes. */
export interface FollowUpTarget {
  readonly branch: string;
  /** The branch that it is to be merged into, and the commit of it that was scanned. */
  readonly base: { readonly ref: string; readonly sha: string };
  /** The pull request whose findings it fixes. */
  readonly parent?: number;
  /** The pull requests that were ever opened from `branch`. */
  readonly history: readonly FollowUp[];
}

/** Makes the branch and its pull request match the proposal, writing only what differs. */
export async function publishFollowUp(
  job: Job,
  target: FollowUpTarget,
  proposal: FixProposal,
): Promise<FollowUpOutcome> {
  if (proposal.files.size === 0) return withdrawFollowUpAndBranch(job, target, 'These fixes are no longer needed.');

  const text = formatFollowUpText(proposal, target.base.ref, target.parent);
  return publishCommit(job, target, {
    files: proposal.files,
    text,
    announce: (url) => `Fixes are ready to merge in ${url}.`,
  });
}

export interface FollowUpContent {
  readonly files: ReadonlyMap<string, string>;
  readonly text: FollowUpText;
  /** It applies to a new pull request only, so one that a person has marked as ready stays so. */
  readonly isDraft?: boolean;
  /** The note that says where the pull request is. */
  readonly announce: (url: string) => string;
}

export async function publishCommit(
  job: Job,
  { branch, base, history }: FollowUpTarget,
  { files, text, isDraft, announce }: FollowUpContent,
): Promise<FollowUpOutcome> {
  const open = findOpenFollowUp(history);
  const commit = { parent: base.sha, subject: text.title, files };
  const tip = await readBranchTip(job, branch);
  const current = tip && (await tipMatchesCommit(job, tip, commit));
  const written = current || (mayOverwriteBranch(tip, history) && (await writeBranch(job, branch, tip, commit)));
  if (!written) {
    if (open) await updateFollowUp(job, open, base.ref);
    const note = open
      ? `Somebody has committed to ${open.url}, so it is no longer updated.`
      : `Somebody has committed to the branch ${code(branch)}. Delete it to get a follow-up pull request.`;
    return { url: open?.url, notes: [note] };
  }

  try {
    if (open) await updateFollowUp(job, open, base.ref, text);
    const url = open?.url ?? (await createFollowUp(job, branch, base.ref, text, isDraft));
    return { url, notes: [announce(url)] };
  } catch (error) {
    if (open || !isPermissionDenied(error)) throw error;
    const link = `${job.github.url}/compare/${encodeUrlPath(base.ref)}...${encodeUrlPath(branch)}?expand=1`;
    const why = /not permitted to create/i.test(String(error))
      ? 'To have it opened for you, turn on “Allow GitHub Actions to create and approve pull requests” under Settings, Actions, General.'
      : explainError(error);
    return { notes: [warn(`The fixes are on a branch, but you have to [open the pull request](${link}). ${why}`)] };
  }
}

/** Closes the follow-up and deletes its branch, unless it holds a person's work. */
export async function withdrawFollowUpAndBranch(
  job: Job,
  { branch, history }: Pick<FollowUpTarget, 'branch' | 'history'>,
  reason: string,
): Promise<FollowUpOutcome> {
  const open = findOpenFollowUp(history);
  const tip = await readBranchTip(job, branch);
  if (open && !(tip?.ours && open.text)) {
    return { url: open.url, notes: [`${reason} ${open.url} stays open, because somebody has worked on it.`] };
  }
  if (open) await withdrawFollowUp(job, open, reason);
  // A declined follow-up keeps its branch, so that it can be reopened.
  if (tip?.ours && history[0]?.state !== 'declined') await deleteBranch(job, branch);
  return NO_FOLLOW_UP;
}

/** A branch that holds a person's commits may be overwritten only after those commits have been merged. */
const mayOverwriteBranch = (tip: BranchTip | undefined, history: readonly FollowUp[]): boolean =>
  !tip || tip.ours || history.some(({ state, headSha }) => state === 'merged' && headSha === tip.sha);

/** A failed follow-up does not stop the review or change the job's status. Its fixes are shown as a patch instead. */
export function reportFollowUpFailure(error: unknown, proposal?: FixProposal): FollowUpOutcome {
  const note = warn(`The follow-up pull request could not be opened or updated. ${explainError(error)}`);
  return { notes: proposal?.files.size ? [note, formatPatchNote(proposal)] : [note] };
}
