// Turns the results of a replay into text.
import type { Result } from './replay.ts';
import type { Finding } from './scan.ts';
import type { FixCommit } from './table.ts';

/** One line for the commit. If it resolves findings, the fault's place and the findings follow for a person to compare. */
export function formatResult({ commit, outcome, matches, elsewhere, error }: Result): string {
  const { repo, sha, kind, visible, description, file, span } = commit;
  const label = visible === 'yes' ? kind : `${kind} (not visible)`;
  const details = [
    ...(matches.length + elsewhere.length > 0 ? [`fault      ${file}:${span}`] : []),
    ...matches.map((finding) => `finding    ${formatFinding(finding)}`),
    ...elsewhere.map((finding) => `elsewhere  ${formatFinding(finding)}`),
    ...(error ? [error] : []),
  ];
  return [[outcome, repo, sha.slice(0, 7), label, description].join('\t'), ...details].join('\n    ');
}

function formatFinding({ file, start, severity, rule, message }: Finding): string {
  return `${file}:${start.line} ${severity} ${rule}: ${message.replaceAll(/\s+/g, ' ')}`;
}

export function formatSummary(results: readonly Result[]): string {
  const visible = results.filter(({ commit }) => commit.visible === 'yes');
  const missed = visible.filter(({ outcome }) => outcome !== 'found');
  const section = (heading: string, groups: [string, Result[]][], measure: (group: Result[]) => string) =>
    [heading, ...groups.map(([name, group]) => `${measure(group).padStart(15)}  ${name}`)].join('\n');
  const byKind = groupLargestFirst(visible, (commit) => commit.kind);
  const byDelivery = groupLargestFirst(visible, (commit) => commit.delivered_by);
  const byCause = groupLargestFirst(missed, (commit) => commit.cause || 'no cause recorded');
  return [
    section('Recall of visible faults, by kind', byKind, formatRecall),
    section('Recall of visible faults, by way of delivery', byDelivery, formatRecall),
    section('Misses of visible faults, by cause', byCause, (group) => String(group.length)),
    `Found ${formatRecall(visible)} of the visible faults, and ${formatRecall(results)} of all.`,
  ].join('\n\n');
}

function formatRecall(results: readonly Result[]): string {
  const found = results.filter(({ outcome }) => outcome === 'found').length;
  return results.length > 0 ? `${found}/${results.length} (${Math.round((100 * found) / results.length)}%)` : '0/0';
}

function groupLargestFirst(results: readonly Result[], name: (commit: FixCommit) => string): [string, Result[]][] {
  return [...new Set(results.map(({ commit }) => name(commit)))]
    .toSorted()
    .map((group): [string, Result[]] => [group, results.filter(({ commit }) => name(commit) === group)])
    .toSorted(([, a], [, b]) => b.length - a.length);
}
