import type { Finding } from '../../findings/finding.ts';
import { PRODUCT } from '../../product.ts';
import { BODY_LIMIT, ruleLink } from '../../report/comment.ts';
import { bytesOf, fenced, folded, paragraphs, prose } from '../../report/markdown.ts';
import { unifiedDiff } from '../../report/patch.ts';
import { shown } from '../../report/wording.ts';
import { groupBy } from '../../text/group.ts';
import { code, counted, listOf } from '../../text/prose.ts';
import { adopts, advice } from './advice.ts';
import type { Proposal } from './proposal.ts';
import { type FollowUpText, recordOf } from './pulls.ts';

const LONGEST_PATCH = 30_000;
/** For the heading, the opening and the count of the changes left out. */
const FRAME_BYTES = 2000;

/** Holds no SHA and no line number, so that a push which changes no fix leaves it as it is. */
export function followUpText(proposal: Proposal, base: string, parent: number | undefined): FollowUpText {
  const fixes = [...groupBy(proposal.fixed, ({ fix }) => fix).values()];
  const what = proposal.fixed.every(adopts)
    ? 'Adopt CoreDNS safely'
    : `Fix ${counted(proposal.fixed.length, 'EKS add-on finding')}`;
  const record = recordOf(proposal.fixed);
  const guidance = paragraphs([reachNote(proposal), advice(proposal)]);

  let room = BODY_LIMIT - FRAME_BYTES - bytesOf(record + guidance);
  const items = fixes
    .map((findings) => changeItem(proposal, findings))
    .filter((item) => (room -= bytesOf(item) + 1) > 0);
  if (items.length < fixes.length) items.push(`- And ${fixes.length - items.length} more, which the diff shows.`);

  const origin = parent ? `#${parent}` : code(base);
  const body = paragraphs([
    record,
    `Fixes what ${PRODUCT} found in ${origin}. It is kept up to date until somebody commits to it or closes it.`,
    '### What changes',
    items.join('\n'),
    guidance,
  ]);
  return { title: parent ? `${what} in #${parent}` : what, body };
}

/** A fix is all or nothing, so one for a shared module reaches every root that calls it. */
function reachNote({ outside }: Proposal): string | undefined {
  if (outside.length === 0) return undefined;
  return `This also changes ${listOf(outside.map(code))}, outside the paths that the job checks: shared code is fixed for all that use it. Ask their owners to review it.`;
}

/** One fix, with the findings that share it. */
function changeItem({ result }: Proposal, findings: readonly [Finding, ...Finding[]]): string {
  const { fix, rule } = shown(result, findings[0]);
  const files = [...new Set(fix?.edits.map(({ file }) => code(file)))];
  const faults = findings.slice(0, 3).map((finding) => prose(shown(result, finding).title));
  if (findings.length > faults.length) faults.push(`and ${findings.length - faults.length} more`);
  return [
    `- **${prose(fix?.title ?? '')}** in ${listOf(files)}. ${prose(fix?.effect ?? '')}`,
    `  - Why: ${faults.join('; ')} (${ruleLink(rule)}).`,
  ].join('\n');
}

/** The fixes for somebody to apply by hand. */
export function patchOf({ result, files }: Proposal): string {
  const patches = [...files].map(([file, text]) => unifiedDiff(result, file, text));
  const patch = patches.join('');
  const command = `\`${PRODUCT} scan --fix\``;
  if (patches.includes(undefined) || bytesOf(patch) > LONGEST_PATCH) return `To write the fixes, run ${command}.`;
  const usage = `Apply it with \`git apply --ignore-whitespace\`, or run ${command}.`;
  return folded('The fixes as a patch', usage, fenced(patch, 'diff'));
}
