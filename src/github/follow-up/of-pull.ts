import { vetted } from '../../scan/fixes.ts';
import { scan } from '../../scan/scan.ts';
import type { ScanRequest, ScanResult } from '../../scan/types.ts';
import type { Pull } from '../api/pulls.ts';
import { type Asked, readAsked } from '../commands.ts';
import type { Job } from '../job.ts';
import { followUpOfPull, isOwnBranch } from '../names.ts';
import { requestAfterMerge } from '../scan-request.ts';
import { deliver, type Delivery, NO_DELIVERY, undelivered, withdraw } from './deliver.ts';
import { isImport, type Proposal, propose, type Wanted } from './proposal.ts';
import { fixedBy, type FollowUp, listFollowUps, openOne } from './pulls.ts';
import { patchOf } from './text.ts';

const FORK = "The workflow's token cannot write to a fork, so there is no follow-up pull request.";
const UNREAD = "This run could not read the pull request's comments, so it left the follow-up pull request alone.";

/** Works out the fixes, which takes time, and gives back the step that writes them. */
export async function prepareForPull(
  job: Job,
  pull: Pull,
  asked: Asked | undefined,
  request: ScanRequest,
  result: ScanResult,
): Promise<() => Promise<Delivery>> {
  const { followUp } = job.inputs;
  const commanded = asked !== undefined && asked.commands.size > 0;
  if ((followUp === 'none' && !commanded) || isOwnBranch(pull.head.ref)) return async () => NO_DELIVERY;

  const everything = followUp === 'all' || asked?.commands.has('fix');
  // Unasked, every pull request near a fault of the base's would get a follow-up of its own for it.
  const passedOver = new Set(commanded ? [] : result.preexisting.map(({ fingerprint }) => fingerprint));
  const wanted: Wanted = (finding) => !passedOver.has(finding.fingerprint) && (everything || isImport(finding));
  let proposal: Proposal;
  try {
    proposal = await propose(request, result, wanted);
  } catch (error) {
    return async () => undelivered(error);
  }
  // Without the record of the commands, a follow-up could lose what they asked for.
  if (pull.fromFork || !asked) {
    const why = pull.fromFork ? FORK : UNREAD;
    return async () => (proposal.files.size > 0 ? { notes: [why, patchOf(proposal)] } : NO_DELIVERY);
  }
  return () => deliverToPull(job, pull, asked, proposal).catch((error: unknown) => undelivered(error, proposal));
}

async function deliverToPull(job: Job, pull: Pull, asked: Asked, proposal: Proposal): Promise<Delivery> {
  const branch = followUpOfPull(job.inputs.name, pull.number);
  const history = await listFollowUps(job, branch);
  const [latest] = history;
  const askedSince = (asked.at ?? '') > (latest?.closedAt ?? '');
  if (latest?.state === 'declined' && !openOne(history) && !askedSince) {
    const note = `${latest.url} was closed, so no other follow-up is opened unless a comment command asks for one.`;
    return proposal.files.size > 0 ? { notes: [note] } : NO_DELIVERY;
  }
  return deliver(job, { branch, base: pull.head, parent: pull.number, history }, proposal);
}

/** The follow-up goes where its parent went: into the base branch, or away. */
export async function followClosedPull(job: Job, pull: Pull): Promise<Delivery> {
  if (pull.fromFork) return NO_DELIVERY;
  try {
    const branch = followUpOfPull(job.inputs.name, pull.number);
    const history = await listFollowUps(job, branch);
    const open = openOne(history);
    if (!open) return NO_DELIVERY;
    if (pull.state === 'merged') return await followMerge(job, pull, open);
    return await withdraw(job, { branch, history }, `#${pull.number} was closed without being merged.`);
  } catch (error) {
    return undelivered(error);
  }
}

/** Makes the same fixes again on the base branch. After a squash, a new base alone would bring the parent's commits. */
export async function followMerge(job: Job, parent: Pull, followUp: FollowUp): Promise<Delivery> {
  const sha = await job.commits.tipOf(parent.base.ref);
  if (!sha) return NO_DELIVERY;
  const asked = await readAsked(job, parent.number);
  const request = {
    ...(await requestAfterMerge(job, parent, sha)),
    importCoreDns: asked.commands.has('import coredns'),
  };
  const proposal = await propose(request, await vetted(await scan(request)), fixedBy([followUp]));
  const base = { ref: parent.base.ref, sha };
  return deliver(job, { branch: followUp.branch, base, parent: parent.number, history: [followUp] }, proposal);
}
