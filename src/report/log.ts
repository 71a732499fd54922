import type { ScanResult } from '../engine/types.ts';
import { escapeControlCharacters, joinSentences } from '../text/prose.ts';
import { pathFromRoot, spanToLocation } from './locations.ts';
import { formatResultLine } from './result-line.ts';
import { formatFindingMessage, formatNoFixNote, maskFinding, formatUnreadMessage } from './wording.ts';

/** A runner obeys `##[name]` anywhere in a line (`##vso[` on Azure), and `::name` at its start. */
export const escapeRunnerCommands = (line: string): string =>
  line.replace(/##(?=(vso)?\[)/gi, '## ').replace(/^(\s*):(?=:)/, '$1: ');

/** One line that a CI runner and a terminal show as it is. */
export const escapeLogLine = (text: string): string => escapeRunnerCommands(escapeControlCharacters(text));

/** A line for each finding and each unread source, and then the totals. */
export function formatLogLines(result: ScanResult, displayPath = pathFromRoot): string[] {
  const lines = result.findings.map((finding) => {
    const { file, start } = spanToLocation(result.snapshot, finding.span, displayPath);
    const masked = maskFinding(result, finding);
    const message = joinSentences(formatFindingMessage(masked), formatNoFixNote(masked));
    return `${file}:${start.line}:${start.column}: ${finding.severity}: ${message} [${finding.rule}]`;
  });
  const unread = result.unread.map((source) => {
    const { file, start } = spanToLocation(result.snapshot, source.span, displayPath);
    return `${file}:${start.line}:${start.column}: ${formatUnreadMessage(result, source)}`;
  });
  return [...lines, ...unread, formatResultLine(result)].map(escapeLogLine);
}
