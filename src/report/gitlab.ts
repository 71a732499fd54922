import type { ScanResult } from '../engine/types.ts';
import { joinSentences } from '../text/prose.ts';
import { toSafeJson } from './json.ts';
import { pathFromRoot, spanToLocation } from './locations.ts';
import { formatFindingMessage, formatNoFixNote, maskFinding } from './wording.ts';

const SEVERITIES = { error: 'major', warning: 'minor', notice: 'info' } as const;

/** GitLab's code quality report. It is a list of findings, with no place for fixes or for what was not checked. */
export function formatGitLabReport(result: ScanResult, displayPath = pathFromRoot): string {
  const issues = result.findings.map((unmasked) => {
    const finding = maskFinding(result, unmasked);
    const { file, start } = spanToLocation(result.snapshot, finding.span, displayPath);
    return {
      description: joinSentences(formatFindingMessage(finding), formatNoFixNote(finding)),
      check_name: finding.rule,
      fingerprint: finding.fingerprint,
      severity: SEVERITIES[finding.severity],
      location: { path: file, lines: { begin: start.line } },
    };
  });
  return toSafeJson(issues);
}
