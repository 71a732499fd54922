import type { ScanResult } from '../engine/types.ts';
import { code, formatCount, formatList } from '../text/prose.ts';
import { SEVERITIES } from './wording.ts';

/** What was found and what was checked, in one line. A scan that checked nothing says so, lest it be read as a pass. */
export function formatResultLine(result: ScanResult): string {
  const { findings, preexisting, addons, skipped, unread } = result;
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [formatCount(count, severity)] : [];
  });

  const sentences: string[] = [];
  if (counts.length > 0) sentences.push(`${formatList(counts)}.`);
  else if (preexisting.length > 0) sentences.push('No new findings.');
  else if (addons.some(({ checked }) => checked !== 'none')) sentences.push('No findings.');
  if (preexisting.length > 0) {
    const more = counts.length > 0 ? 'more ' : '';
    sentences.push(`${formatCount(preexisting.length, `${more}finding was`, `${more}findings were`)} there before.`);
  }
  sentences.push(formatCoverageSentence(result));
  if (unread.length > 0)
    sentences.push(`Did not read ${formatCount(unread.length, 'source')} that may install add-ons.`);
  const skippedFiles = new Set(skipped.map(({ file }) => file)).size;
  if (skippedFiles > 0) sentences.push(`Skipped all or part of ${formatCount(skippedFiles, 'file')}.`);
  return sentences.join(' ');
}

/** What turning downloads on would add to this scan. Empty if nothing. `option` is how the user would write that. */
export function formatDownloadLine({ addons, unread }: ScanResult, option: string): string {
  const charts = new Set(addons.filter(({ isDownloadable }) => isDownloadable).map(({ name }) => name)).size;
  const modules = unread.filter(({ isDownloadable }) => isDownloadable).length;
  const counts = [
    ...(charts > 0 ? [formatCount(charts, 'chart')] : []),
    ...(modules > 0 ? [formatCount(modules, 'module')] : []),
  ];
  return counts.length > 0 ? `${code(option)} would fetch and check ${formatList(counts)} that this scan lacked.` : '';
}

function formatCoverageSentence({ findings, addons, roots }: ScanResult): string {
  if (roots.length === 0) return 'Nothing was checked: no Terraform, Terragrunt or GitOps code is in scope.';
  const where = formatCount(roots.length, 'root');
  if (addons.length === 0 && findings.length > 0) return `Checked ${where}, in which no add-on install was found.`;
  if (addons.length === 0) return `No add-on was checked: none was found in ${where}.`;

  const all = formatCount(addons.length, 'add-on');
  const checked = addons.filter((addon) => addon.checked !== 'none').length;
  const partly = addons.filter((addon) => addon.checked === 'partial').length;
  const share = checked < addons.length ? `${checked} of ${all}` : all;
  return `Checked ${share} in ${where}${partly > 0 ? `, ${partly} only in part` : ''}.`;
}
