import type { ScanResult } from '../scan/types.ts';
import { logLine } from './log.ts';
import { fromRoot, lastLineOf, placeOf } from './places.ts';
import { repetitionFilter } from './repetition.ts';
import { bySeverity, messageOf, noFixNote, reachOf, sentence, shown } from './wording.ts';

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** A workflow command for each finding. GitHub shows ten of each severity. */
export function annotations(result: ScanResult, nameOf = fromRoot): string[] {
  return bySeverity(result.findings).map((original) => {
    const finding = shown(result, original);
    const place = placeOf(result.snapshot, finding.span, nameOf);
    const { file, start, end } = place;
    // The runner refuses columns on a range of several lines.
    const columns = start.line === end.line ? { col: start.column, endColumn: end.column } : {};
    const properties = Object.entries({
      file: logLine(file),
      line: start.line,
      endLine: lastLineOf(place),
      ...columns,
      title: finding.rule,
    }).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);

    const fix = finding.fix && `${sentence(`Fix: ${finding.fix.title}`)} ${finding.fix.effect}`;
    const unsaid = repetitionFilter();
    const lines = [messageOf(finding), reachOf(finding, nameOf), fix, noFixNote(finding)]
      .map((line = '') => logLine(unsaid(line)))
      .filter(Boolean);
    return `::${finding.severity} ${properties.join(',')}::${escapeData(lines.join('\n'))}`;
  });
}
