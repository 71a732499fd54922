import type { Finding } from '../../findings/finding.ts';
import { PRODUCT } from '../../product.ts';
import { BODY_LIMIT, formatRuleLink } from '../../report/comment.ts';
import {
  byteLength,
  formatCodeBlock,
  formatCollapsible,
  joinParagraphs,
  escapeMarkdown,
} from '../../report/markdown.ts';
import { formatUnifiedDiff } from '../../report/patch.ts';
import { maskFinding } from '../../report/wording.ts';
import { groupBy } from '../../util/group.ts';
import { code, formatCount, formatList } from '../../text/prose.ts';
import { isAdoptionFinding, formatAdvice } from './advice.ts';
import type { FixProposal } from './proposal.ts';
import { type FollowUpText, formatFixedRecord } from './pulls.ts';

const MAX_PATCH_BYTES = 30_000;
/** The space reserved for the heading, the introduction and the count of the changes left out. */
const FRAME_BYTES = 2000;

/** The text names no SHA or line number, so it needs no edit after a push that leaves the fixes the same. */
export function formatFollowUpText(proposal: FixProposal, base: string, parent: number | undefined): FollowUpText {
  const fixes = [...groupBy(proposal.fixed, ({ fix }) => fix).values()];
  const what = proposal.fixed.every(isAdoptionFinding)
    ? 'Adopt CoreDNS safely'
    : `Fix ${formatCount(proposal.fixed.length, 'EKS add-on finding')}`;
  const record = formatFixedRecord(proposal.fixed);
  const guidance = joinParagraphs([formatOutOfScopeNote(proposal), formatAdvice(proposal)]);

  let room = BODY_LIMIT - FRAME_BYTES - byteLength(record + guidance);
  const items = fixes
    .map((findings) => formatChangeItem(proposal, findings))
    .filter((item) => (room -= byteLength(item) + 1) > 0);
  if (items.length < fixes.length) items.push(`- And ${fixes.length - items.length} more, which the diff shows.`);

  const origin = parent ? `#${parent}` : code(base);
  const body = joinParagraphs([
    record,
    `Fixes what ${PRODUCT} found in ${origin}. It is kept up to date until somebody commits to it or closes it.`,
    '### What changes',
    items.join('\n'),
    guidance,
  ]);
  return { title: parent ? `${what} in #${parent}` : what, body };
}

/** A fix is all or nothing, so one for a shared module reaches every root that calls it. */
function formatOutOfScopeNote({ outside }: FixProposal): string | undefined {
  if (outside.length === 0) return undefined;
  return `This also changes ${formatList(outside.map(code))}, outside the paths that the job checks: shared code is fixed for all that use it. Ask their owners to review it.`;
}

/** One fix, with the findings that share it. */
function formatChangeItem({ result }: FixProposal, findings: readonly [Finding, ...Finding[]]): string {
  const { fix, rule } = maskFinding(result, findings[0]);
  const files = [...new Set(fix?.edits.map(({ file }) => code(file)))];
  const faults = findings.slice(0, 3).map((finding) => escapeMarkdown(maskFinding(result, finding).title));
  if (findings.length > faults.length) faults.push(`and ${findings.length - faults.length} more`);
  return [
    `- **${escapeMarkdown(fix?.title ?? '')}** in ${formatList(files)}. ${escapeMarkdown(fix?.effect ?? '')}`,
    `  - Why: ${faults.join('; ')} (${formatRuleLink(rule)}).`,
  ].join('\n');
}

/** The fixes for somebody to apply by hand. */
export function formatPatchNote({ result, files }: FixProposal): string {
  const patches = [...files].map(([file, text]) => formatUnifiedDiff(result, file, text));
  const patch = patches.join('');
  const command = `\`${PRODUCT} scan --fix\``;
  if (patches.includes(undefined) || byteLength(patch) > MAX_PATCH_BYTES) return `To write the fixes, run ${command}.`;
  const usage = `Apply it with \`git apply --ignore-whitespace\`, or run ${command}.`;
  return formatCollapsible('The fixes as a patch', usage, formatCodeBlock(patch, 'diff'));
}
