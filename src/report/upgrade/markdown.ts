import { code } from '../../text/prose.ts';
import type { UpgradeReport, UpgradeReportCluster, UpgradeReportStage } from '../json-types.ts';
import { byteLength, escapeMarkdown, joinParagraphs } from '../markdown.ts';
import {
  buildTable,
  formatClusterHeading,
  formatStageName,
  formatUpgradeResultLine,
  isManualStep,
  TABLE_LEGEND,
  type TableCell,
} from './wording.ts';

const CUT_NOTE = 'The rest of the plan does not fit here. The `upgrade` command prints all of it.';

/** The whole plan, with each stage as a checklist. Paragraphs past `limit` bytes are left out. */
export function formatMarkdownUpgrade(report: UpgradeReport, limit = Infinity): string {
  const paragraphs = report.clusters.flatMap((cluster) => [
    `### ${escapeMarkdown(formatClusterHeading(cluster))}`,
    ...formatTable(cluster),
    ...cluster.stages.map((stage, index) => formatStage(stage, index + 1)),
    ...formatUnchecked(cluster),
  ]);
  const result = formatUpgradeResultLine(report);
  let room = limit - byteLength(`${CUT_NOTE}\n\n${result}`);
  const shown = paragraphs.filter((paragraph) => (room -= byteLength(paragraph) + 2) > 0);
  return joinParagraphs([...shown, shown.length < paragraphs.length ? CUT_NOTE : undefined, result]);
}

/** In a table, a `|` ends the cell even inside a code span. */
function formatCell({ text, status }: TableCell): string {
  const cell = escapeMarkdown(status ? text : code(text)).replaceAll('|', '\\|');
  return status === 'manual' ? `**${cell}**` : cell;
}

function formatTable(cluster: UpgradeReportCluster): string[] {
  const table = buildTable(cluster);
  if (!table) return [];
  const rows = [table.header, table.header.map(() => '---'), ...table.rows.map((row) => row.map(formatCell))];
  return [rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n'), TABLE_LEGEND];
}

function formatStage(stage: UpgradeReportStage, number: number): string {
  const steps = stage.steps.map((step) => {
    const sentences = `${step.title} (${code(`${step.file}:${step.line}`)}). ${step.why} ${step.fix?.effect ?? ''}`;
    return `- [ ] ${isManualStep(step) ? '**By hand:** ' : ''}${escapeMarkdown(sentences)}`;
  });
  return joinParagraphs([
    `#### Stage ${number}: ${formatStageName(stage)}${stage.next ? ' (next)' : ''}`,
    steps.join('\n'),
  ]);
}

function formatUnchecked({ unchecked }: UpgradeReportCluster): string[] {
  const items = unchecked.map(({ address, reason }) => `- ${escapeMarkdown(`${code(address)}: ${reason}`)}`);
  return items.length > 0 ? [joinParagraphs(['#### Check these yourself', items.join('\n')])] : [];
}
