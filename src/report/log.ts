import type { ScanResult } from '../scan/types.ts';
import { printable } from '../text/prose.ts';
import { fromRoot, placeOf } from './places.ts';
import { verdict } from './verdict.ts';
import { messageOf, shown } from './wording.ts';

/** A runner obeys `##[name]` anywhere in a line (`##vso[` on Azure), and `::name` at its start. */
export const withoutCommands = (line: string): string =>
  line.replace(/##(?=(vso)?\[)/gi, '## ').replace(/^(\s*):(?=:)/, '$1: ');

/** One line that a CI runner and a terminal show as it is. */
export const logLine = (text: string): string => withoutCommands(printable(text));

/** A line for each finding, then the verdict. */
export function logLines(result: ScanResult, nameOf = fromRoot): string[] {
  const lines = result.findings.map((finding) => {
    const { file, start } = placeOf(result.snapshot, finding.span, nameOf);
    const message = messageOf(shown(result, finding));
    return `${file}:${start.line}:${start.column}: ${finding.severity}: ${message} [${finding.rule}]`;
  });
  return [...lines, verdict(result)].map(logLine);
}
