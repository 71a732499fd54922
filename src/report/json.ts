import type { Finding } from '../findings/finding.ts';
import type { ScanResult } from '../scan/types.ts';
import { printable } from '../text/prose.ts';
import { fromRoot, placeOf, type PathName } from './places.ts';
import { WITHHELD, withoutCopies, writesSecret } from './secrets.ts';
import { messageOf, shown, shownAddon, shownUnread } from './wording.ts';

/** JSON that is also safe to print: what could drive a terminal or a CI runner is written as an escape. */
export const toJson = (data: unknown): string =>
  `${JSON.stringify(data, undefined, 2)
    .replace(/[^\n -~]+/g, printable)
    .replace(/#(?=#(vso)?\[)/gi, '\\u0023')}\n`;

export function jsonReport(result: ScanResult, nameOf = fromRoot): string {
  const addons = result.addons.map((addon) => {
    const { root, address, span, kind, name, version, checked, reason } = shownAddon(result, addon);
    const { file, start } = placeOf(result.snapshot, span, nameOf);
    return { root: nameOf(root), address, file, line: start.line, kind, name, version, checked, reason };
  });
  const unread = result.unread.map((source) => {
    const { span, what, reason } = shownUnread(result, source);
    const { file, start } = placeOf(result.snapshot, span, nameOf);
    return { file, line: start.line, what, reason };
  });
  return toJson({
    version: 1,
    findings: result.findings.map((finding) => findingJson(result, shown(result, finding), nameOf)),
    addons,
    skipped: result.skipped.map(({ file, reason }) => ({ file: nameOf(file), reason: withoutCopies(result, reason) })),
    unread,
  });
}

function findingJson(result: ScanResult, finding: Finding, nameOf: PathName): object {
  const { rule, severity, instances, span, related = [], fingerprint, example, fix } = finding;
  const withheld = fix !== undefined && writesSecret(result, fix);
  const edits = fix?.edits.map((edit) => ({ ...placeOf(result.snapshot, edit, nameOf), text: edit.text }));
  return {
    rule,
    severity,
    message: messageOf(finding),
    instances: instances.map(({ root, address, varFiles }) => ({
      root: nameOf(root),
      address,
      varFiles: varFiles.map(nameOf),
    })),
    ...placeOf(result.snapshot, span, nameOf),
    related: related.map((place) => ({ message: place.message, ...placeOf(result.snapshot, place.span, nameOf) })),
    fingerprint,
    fix: fix && !withheld ? { title: fix.title, effect: fix.effect, edits } : null,
    noFix: withheld ? WITHHELD : (finding.noFix ?? null),
    ...(withheld && { fixWithheld: true }),
    ...(example && { example }),
  };
}
