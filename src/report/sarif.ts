import type { Finding, Fix } from '../findings/finding.ts';
import { HOMEPAGE, PRODUCT, ruleUrl } from '../product.ts';
import type { ScanResult } from '../scan/types.ts';
import { groupBy } from '../text/group.ts';
import { sentences } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { toJson } from './json.ts';
import { fromRoot, placeOf } from './places.ts';
import { WITHHELD, withoutCopies, writesSecret } from './secrets.ts';
import { messageOf, noFixNote, sentence, shown, shownAddon, unreadMessage } from './wording.ts';

const LEVELS = { error: 'error', warning: 'warning', notice: 'note' } as const;

/** In a SARIF message, `[text](target)` is a link. */
const message = (text: string): object => ({ text: text.replaceAll('](', '\\](') });

export function sarifReport(
  result: ScanResult,
  rules: readonly { readonly id: string; readonly summary: string }[],
  nameOf = fromRoot,
): string {
  const artifact = (file: string): object => ({ uri: nameOf(file).split('/').map(encodeURIComponent).join('/') });
  const region = (span: Span): object => {
    const { start, end } = placeOf(result.snapshot, span);
    return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  };
  const location = (span: Span): object => ({
    physicalLocation: { artifactLocation: artifact(span.file), region: region(span) },
  });

  const fixOf = ({ title, effect, edits }: Fix): object => ({
    description: message(`${sentence(title)} ${effect}`),
    artifactChanges: [...groupBy(edits, (edit) => edit.file)].map(([file, group]) => ({
      artifactLocation: artifact(file),
      replacements: group.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    })),
  });
  const isWithheld = ({ fix }: Finding): boolean => fix !== undefined && writesSecret(result, fix);
  const resultOf = (finding: Finding): object => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: LEVELS[finding.severity],
    message: message(sentences(messageOf(finding), isWithheld(finding) ? WITHHELD : noFixNote(finding))),
    locations: [location(finding.span)],
    relatedLocations: finding.related?.map((place, id) => ({
      id,
      message: message(place.message),
      ...location(place.span),
    })),
    partialFingerprints: { [`${PRODUCT}/v1`]: finding.fingerprint },
    fixes: finding.fix && !isWithheld(finding) ? [fixOf(finding.fix)] : undefined,
  });

  const unchecked = result.addons
    .filter(({ checked }) => checked !== 'full')
    .map((addon) => ({
      level: 'note',
      message: message(`${addon.address} was not fully checked: ${shownAddon(result, addon).reason}`),
      locations: [location(addon.span)],
    }));
  const unread = result.unread.map((source) => ({
    level: 'note',
    message: message(unreadMessage(result, source)),
    locations: [location(source.span)],
  }));
  const skipped = result.skipped.map(({ file, reason }) => ({
    level: 'warning',
    message: message(`${nameOf(file)} was skipped: ${withoutCopies(result, reason)}`),
    locations: [{ physicalLocation: { artifactLocation: artifact(file) } }],
  }));

  const descriptors = rules.map(({ id, summary }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: sentence(summary) },
    help: { text: `${sentence(summary)} ${ruleUrl(id)}` },
    helpUri: ruleUrl(id),
  }));
  const run = {
    tool: { driver: { name: PRODUCT, informationUri: HOMEPAGE, rules: descriptors } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: [...unchecked, ...unread, ...skipped] }],
    columnKind: 'utf16CodeUnits',
    results: result.findings.map((finding) => resultOf(shown(result, finding))),
  };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
