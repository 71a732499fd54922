import type { ScanRequest, ScanResult } from '../../scan/types.ts';
import { getPull, type Pull } from '../api/pulls.ts';
import type { Job } from '../job.ts';
import { followUpOfBranch, parentOf } from '../names.ts';
import { deliver, type Delivery, undelivered } from './deliver.ts';
import { followMerge } from './of-pull.ts';
import { isImport, type Proposal, propose } from './proposal.ts';
import { fixedBy, type FollowUp, listFollowUps } from './pulls.ts';

const MOVED = 'The branch moved on during this run, so nothing was written. The next run takes it from here.';

/** One follow-up for a whole branch. It leaves out what a person has declined, and what another one proposes. */
export async function followBranch(
  job: Job,
  base: { readonly ref: string; readonly sha: string },
  request: ScanRequest,
  result: ScanResult,
): Promise<Delivery> {
  const branch = followUpOfBranch(job.inputs.name, base.ref);
  let proposal: Proposal | undefined;
  try {
    const history = await listFollowUps(job, branch);
    const inherited = await inheritedBy(job, base.ref);
    const declined = history.filter(({ state }) => state === 'declined');
    const isTaken = fixedBy([...declined, ...inherited.map(({ followUp }) => followUp)]);
    const everything = job.inputs.followUp === 'all';
    proposal = await propose(request, result, (finding) => (everything || isImport(finding)) && !isTaken(finding));
    if ((await job.commits.tipOf(base.ref)) !== base.sha) return { notes: [MOVED] };

    const deliveries = [await deliver(job, { branch, base, history }, proposal)];
    for (const { parent, followUp } of inherited) deliveries.push(await followMerge(job, parent, followUp));
    return { url: deliveries.find(({ url }) => url)?.url, notes: deliveries.flatMap(({ notes }) => notes) };
  } catch (error) {
    return undelivered(error, proposal);
  }
}

/** The open follow-ups of pull requests that were merged into the branch. */
async function inheritedBy(job: Job, branch: string): Promise<{ parent: Pull; followUp: FollowUp }[]> {
  const inherited = [];
  for (const followUp of await listFollowUps(job)) {
    const number = followUp.text && parentOf(job.inputs.name, followUp.branch);
    const parent = number ? await getPull(job.github, number) : undefined;
    if (parent?.state === 'merged' && parent.base.ref === branch) inherited.push({ parent, followUp });
  }
  return inherited;
}
