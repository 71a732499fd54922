// Which findings share a review comment, and what that comment says.
import type { Finding } from '../../findings/finding.ts';
import { PRODUCT } from '../../product.ts';
import { commentBody, type CommentOptions } from '../../report/comment.ts';
import { paragraphs, prose } from '../../report/markdown.ts';
import { writesSecret } from '../../report/secrets.ts';
import { shown } from '../../report/wording.ts';
import type { ScanResult } from '../../scan/types.ts';
import { spanKey } from '../../text/span.ts';
import type { Placer } from './placer.ts';
import type { Suggestion } from './suggestion.ts';

/** Keeps a comment readable, and well within GitHub's limit on its size. */
const MOST_FINDINGS = 15;
const BY_HAND = `GitHub cannot commit this fix from a comment. \`${PRODUCT} scan --fix\` writes it.`;
const OTHERS_BY_HAND = `Only the suggestion can be committed here. \`${PRODUCT} scan --fix\` writes every fix.`;
const CLASHES =
  'Another fix in this review changes this one. Apply that first, and the next run brings this up to date.';

export interface PlannedComment {
  readonly findings: Finding[];
  suggestion?: CommentOptions['suggestion'];
}

/** Findings on one line have one cause if they break one rule, point at the same text or share their fix. */
const shareCause = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule || spanKey(a.span) === spanKey(b.span) || (a.fix !== undefined && a.fix === b.fix);

/** Whether a finding that would get a comment on the same line can join this one instead. */
export const belongsIn = ({ findings }: PlannedComment, finding: Finding): boolean =>
  findings.length < MOST_FINDINGS && findings.some((other) => shareCause(other, finding));

/** The suggestion's lines are closed to other suggestions from here on. */
export function addFinding(placer: Placer, comment: PlannedComment, finding: Finding, suggestion?: Suggestion): void {
  comment.findings.push(finding);
  if (!suggestion || !finding.fix) return;
  placer.take(finding, suggestion);
  comment.suggestion = { fix: finding.fix, lines: suggestion.lines };
}

export function writeComment(
  result: ScanResult,
  placer: Placer,
  { findings, suggestion }: PlannedComment,
): { fingerprints: string[]; body: string } {
  const notes = new Set<string>();
  const toShow = findings.map((finding) => {
    const { fix } = finding;
    if (!fix || fix === suggestion?.fix || writesSecret(result, fix)) return finding;
    const carrier = placer.carrierOf(finding);
    if (carrier) {
      notes.add(`The suggestion in the comment “${prose(shown(result, carrier).title)}” fixes this too.`);
      return { ...finding, fix: undefined };
    }
    if (suggestion) notes.add(OTHERS_BY_HAND);
    else notes.add(placer.clashes(finding) ? CLASHES : BY_HAND);
    return finding;
  });
  return {
    fingerprints: findings.map(({ fingerprint }) => fingerprint),
    body: commentBody(result, toShow, { suggestion, note: paragraphs([...notes]) }),
  };
}
