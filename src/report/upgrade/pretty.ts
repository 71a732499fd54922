import { escapeControlCharacters } from '../../text/prose.ts';
import { displayWidth } from '../excerpt.ts';
import type { UpgradeReport, UpgradeReportCluster, UpgradeReportStage } from '../json-types.ts';
import { escapeRunnerCommands } from '../log.ts';
import { formatParagraph, type TerminalStyle } from '../pretty.ts';
import {
  buildTable,
  formatClusterHeading,
  formatStageName,
  formatUpgradeResultLine,
  isManualStep,
  isWrittenNext,
  TABLE_LEGEND,
  type TableCell,
} from './wording.ts';

const STATUS_COLOURS = { keep: 'green', follows: 'green', change: 'yellow', manual: 'red', unknown: 'dim' } as const;

export function formatPrettyUpgrade(report: UpgradeReport, style: TerminalStyle): string {
  const sections = [
    ...report.clusters.flatMap((cluster) => [
      formatParagraph(style, formatClusterHeading(cluster), '').map(style.colours.bold),
      formatTable(cluster, style),
      ...cluster.stages.map((stage, index) => formatStage(stage, index + 1, style)),
      formatUnchecked(cluster, style),
    ]),
    formatFooter(report, style),
  ];
  const text = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(escapeRunnerCommands).join('\n'));
  return `${text.join('\n\n')}\n`;
}

function formatTable(cluster: UpgradeReportCluster, style: TerminalStyle): string[] {
  const table = buildTable(cluster);
  if (!table) return [];
  const { colours } = style;
  const rows = [table.header.map((text): TableCell => ({ text })), ...table.rows].map((row) =>
    row.map((cell) => ({ ...cell, text: escapeControlCharacters(cell.text) })),
  );
  const widths = table.header.map((_, column) => Math.max(...rows.map((row) => displayWidth(row[column]?.text ?? ''))));
  const lines = rows.map((row) => {
    const cells = row.map(({ text, status }, column) => {
      const padding = ' '.repeat((widths[column] ?? 0) - displayWidth(text));
      return (status ? colours[STATUS_COLOURS[status]](text) : text) + padding;
    });
    return `  ${cells.join('   ')}`.trimEnd();
  });
  return [
    ...lines.map((line, index) => (index === 0 ? colours.bold(line) : line)),
    ...formatParagraph(style, TABLE_LEGEND).map(colours.dim),
  ];
}

function formatStage(stage: UpgradeReportStage, number: number, style: TerminalStyle): string[] {
  const { bold, dim, red } = style.colours;
  const steps = stage.steps.flatMap((step) => {
    const title = formatParagraph(style, `- ${isManualStep(step) ? 'By hand: ' : ''}${step.title}`, '  ', '    ');
    return [
      ...title.map((line) => line.replace(/(?<=^ {2}- )By hand:/, red)),
      `    ${dim(escapeControlCharacters(`${step.file}:${step.line}`))}`,
      ...formatParagraph(style, `${step.why} ${step.fix?.effect ?? ''}`, '    '),
    ];
  });
  return [bold(`Stage ${number}: ${formatStageName(stage)}${stage.next ? ' (next)' : ''}`), ...steps];
}

function formatUnchecked({ unchecked }: UpgradeReportCluster, style: TerminalStyle): string[] {
  const rows = unchecked.flatMap(({ address, reason }) =>
    formatParagraph(style, `${address}: ${reason}`, '  ', '    '),
  );
  return rows.length > 0 ? [style.colours.bold('Check these yourself:'), ...rows] : [];
}

function formatFooter(report: UpgradeReport, style: TerminalStyle): string[] {
  const canWrite = report.clusters.some(({ stages }) => stages.some(isWrittenNext));
  return [
    ...(canWrite ? [style.colours.dim('--fix writes the next stage; --diff prints it.')] : []),
    ...formatParagraph(style, formatUpgradeResultLine(report), '').map(style.colours.bold),
  ];
}
