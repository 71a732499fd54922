import type { ScanResult } from '../scan/types.ts';
import { printable, sentences } from '../text/prose.ts';
import { fromRoot, placeOf } from './places.ts';
import { verdict } from './verdict.ts';
import { messageOf, noFixNote, shown, unreadMessage } from './wording.ts';

/** A runner obeys `##[name]` anywhere in a line (`##vso[` on Azure), and `::name` at its start. */
export const withoutCommands = (line: string): string =>
  line.replace(/##(?=(vso)?\[)/gi, '## ').replace(/^(\s*):(?=:)/, '$1: ');

/** One line that a CI runner and a terminal show as it is. */
export const logLine = (text: string): string => withoutCommands(printable(text));

/** A line for each finding and each unread source, then the verdict. */
export function logLines(result: ScanResult, nameOf = fromRoot): string[] {
  const lines = result.findings.map((finding) => {
    const { file, start } = placeOf(result.snapshot, finding.span, nameOf);
    const masked = shown(result, finding);
    const message = sentences(messageOf(masked), noFixNote(masked));
    return `${file}:${start.line}:${start.column}: ${finding.severity}: ${message} [${finding.rule}]`;
  });
  const unread = result.unread.map((source) => {
    const { file, start } = placeOf(result.snapshot, source.span, nameOf);
    return `${file}:${start.line}:${start.column}: ${unreadMessage(result, source)}`;
  });
  return [...lines, ...unread, verdict(result)].map(logLine);
}
