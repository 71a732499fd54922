import type { ScanResult } from '../engine/types.ts';
import { escapeLogLine } from './log.ts';
import { pathFromRoot, lastLineNumber, spanToLocation } from './locations.ts';
import { createRepetitionFilter } from './repetition.ts';
import {
  sortBySeverity,
  formatFindingMessage,
  formatNoFixNote,
  describeAffectedInstances,
  ensureFullStop,
  maskFinding,
} from './wording.ts';

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** A workflow command for each finding. GitHub shows ten of each severity. */
export function formatAnnotations(result: ScanResult, displayPath = pathFromRoot): string[] {
  return sortBySeverity(result.findings).map((original) => {
    const finding = maskFinding(result, original);
    const place = spanToLocation(result.snapshot, finding.span, displayPath);
    const { file, start, end } = place;
    // The runner refuses columns on a range of several lines.
    const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
    const properties = Object.entries({
      file: escapeLogLine(file),
      line: start.line,
      endLine: lastLineNumber(place),
      ...columns,
      title: finding.rule,
    }).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);

    const fix = finding.fix && `${ensureFullStop(`Fix: ${finding.fix.title}`)} ${finding.fix.effect}`;
    const dropRepeats = createRepetitionFilter();
    const lines = [
      formatFindingMessage(finding),
      describeAffectedInstances(finding, displayPath),
      fix,
      formatNoFixNote(finding),
    ]
      .map((line = '') => escapeLogLine(dropRepeats(line)))
      .filter(Boolean);
    return `::${finding.severity} ${properties.join(',')}::${escapeData(lines.join('\n'))}`;
  });
}
