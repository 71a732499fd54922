import type { Finding } from '../findings/finding.ts';
import type { ScanResult } from '../engine/types.ts';
import { escapeControlCharacters } from '../text/prose.ts';
import type { Report, ReportFinding } from './json-types.ts';
import { pathFromRoot, spanToLocation, type PathFormatter } from './locations.ts';
import { FIX_WITHHELD_NOTE, maskSecrets, fixWritesSecret } from './secrets.ts';
import { formatFindingMessage, maskFinding, maskAddon, maskUnreadSource } from './wording.ts';

/** JSON that is also safe to print: what could drive a terminal or a CI runner is written as an escape. */
export const toSafeJson = (data: unknown): string =>
  `${JSON.stringify(data, undefined, 2)
    .replace(/[^\n -~]+/g, escapeControlCharacters)
    .replace(/#(?=#(vso)?\[)/gi, '\\u0023')}\n`;

export const formatJsonReport = (result: ScanResult, displayPath = pathFromRoot): string =>
  toSafeJson(buildJsonReport(result, displayPath));

export function buildJsonReport(result: ScanResult, displayPath: PathFormatter): Report {
  const addons = result.addons.flatMap((addon) => {
    const { root, address, span, kind, name, version, checked, reason, source, clusters } = maskAddon(result, addon);
    const { file, start } = spanToLocation(result.snapshot, span, displayPath);
    const place = { root: displayPath(root), address, file, line: start.line };
    return clusters.map((unmasked) => {
      const cluster = { ...unmasked, name: unmasked.name && maskSecrets(result, unmasked.name) };
      return { ...place, kind, name, version, checked, reason, source, cluster };
    });
  });
  const unread = result.unread.map((source) => {
    const { span, what, reason } = maskUnreadSource(result, source);
    const { file, start } = spanToLocation(result.snapshot, span, displayPath);
    return { file, line: start.line, what, reason };
  });
  return {
    version: 1,
    findings: result.findings.map((finding) => findingToJson(result, maskFinding(result, finding), displayPath)),
    addons,
    skipped: result.skipped.map(({ file, reason }) => ({
      file: displayPath(file),
      reason: maskSecrets(result, reason),
    })),
    unread,
  };
}

function findingToJson(result: ScanResult, finding: Finding, displayPath: PathFormatter): ReportFinding {
  const { rule, severity, instances, span, related = [], fingerprint, example, fix } = finding;
  const withheld = fix !== undefined && fixWritesSecret(result, fix);
  const edits = (fix?.edits ?? []).map((edit) => ({
    ...spanToLocation(result.snapshot, edit, displayPath),
    text: edit.text,
  }));
  return {
    rule,
    severity,
    message: formatFindingMessage(finding),
    instances: instances.map(({ root, address, varFiles }) => ({
      root: displayPath(root),
      address,
      varFiles: varFiles.map(displayPath),
    })),
    ...spanToLocation(result.snapshot, span, displayPath),
    related: related.map((place) => ({
      message: place.message,
      ...spanToLocation(result.snapshot, place.span, displayPath),
    })),
    fingerprint,
    fix: fix && !withheld ? { title: fix.title, effect: fix.effect, edits } : null,
    noFix: withheld ? FIX_WITHHELD_NOTE : (finding.noFix ?? null),
    ...(withheld && { fixWithheld: true }),
    ...(example && { example }),
  };
}
