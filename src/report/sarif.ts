import type { Finding, Fix } from '../findings/finding.ts';
import { HOMEPAGE, PRODUCT, ruleUrl } from '../product.ts';
import type { ScanResult } from '../engine/types.ts';
import { groupBy } from '../util/group.ts';
import { joinSentences } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { toSafeJson } from './json.ts';
import { pathFromRoot, spanToLocation } from './locations.ts';
import { FIX_WITHHELD_NOTE, maskSecrets, fixWritesSecret } from './secrets.ts';
import {
  formatFindingMessage,
  formatNoFixNote,
  ensureFullStop,
  maskFinding,
  maskAddon,
  formatUnreadMessage,
} from './wording.ts';

const LEVELS = { error: 'error', warning: 'warning', notice: 'note' } as const;

/** In a SARIF message, `[text](target)` is a link. */
const toSarifMessage = (text: string): object => ({ text: text.replaceAll('](', '\\](') });

export function formatSarifReport(
  result: ScanResult,
  rules: readonly { readonly id: string; readonly summary: string }[],
  displayPath = pathFromRoot,
): string {
  const artifact = (file: string): object => ({ uri: displayPath(file).split('/').map(encodeURIComponent).join('/') });
  const region = (span: Span): object => {
    const { start, end } = spanToLocation(result.snapshot, span);
    return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  };
  const location = (span: Span): object => ({
    physicalLocation: { artifactLocation: artifact(span.file), region: region(span) },
  });

  const toSarifFix = ({ title, effect, edits }: Fix): object => ({
    description: toSarifMessage(`${ensureFullStop(title)} ${effect}`),
    artifactChanges: [...groupBy(edits, (edit) => edit.file)].map(([file, group]) => ({
      artifactLocation: artifact(file),
      replacements: group.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    })),
  });
  const isWithheld = ({ fix }: Finding): boolean => fix !== undefined && fixWritesSecret(result, fix);
  const toSarifResult = (finding: Finding): object => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: LEVELS[finding.severity],
    message: toSarifMessage(
      joinSentences(formatFindingMessage(finding), isWithheld(finding) ? FIX_WITHHELD_NOTE : formatNoFixNote(finding)),
    ),
    locations: [location(finding.span)],
    relatedLocations: finding.related?.map((place, id) => ({
      id,
      message: toSarifMessage(place.message),
      ...location(place.span),
    })),
    partialFingerprints: { [`${PRODUCT}/v1`]: finding.fingerprint },
    fixes: finding.fix && !isWithheld(finding) ? [toSarifFix(finding.fix)] : undefined,
  });

  const unchecked = result.addons
    .filter(({ checked }) => checked !== 'full')
    .map((addon) => ({
      level: 'note',
      message: toSarifMessage(`${addon.address} was not fully checked: ${maskAddon(result, addon).reason}`),
      locations: [location(addon.span)],
    }));
  const unread = result.unread.map((source) => ({
    level: 'note',
    message: toSarifMessage(formatUnreadMessage(result, source)),
    locations: [location(source.span)],
  }));
  const skipped = result.skipped.map(({ file, reason }) => ({
    level: 'warning',
    message: toSarifMessage(`${displayPath(file)} was skipped: ${maskSecrets(result, reason)}`),
    locations: [{ physicalLocation: { artifactLocation: artifact(file) } }],
  }));

  const descriptors = rules.map(({ id, summary }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: ensureFullStop(summary) },
    help: { text: `${ensureFullStop(summary)} ${ruleUrl(id)}` },
    helpUri: ruleUrl(id),
  }));
  const run = {
    tool: { driver: { name: PRODUCT, informationUri: HOMEPAGE, rules: descriptors } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: [...unchecked, ...unread, ...skipped] }],
    columnKind: 'utf16CodeUnits',
    results: result.findings.map((finding) => toSarifResult(maskFinding(result, finding))),
  };
  return toSafeJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
