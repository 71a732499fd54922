import type { Finding } from '../findings/finding.ts';
import type { AddonStatus, ScanResult, UnreadInstaller } from '../engine/types.ts';
import { code, formatList, joinSentences } from '../text/prose.ts';
import type { PathFormatter } from './locations.ts';
import { removeRepeatedSentences } from './repetition.ts';
import { maskSecrets } from './secrets.ts';

/**
 * Masks sensitive values in a finding's text. Rules already avoid quoting them, so this is a second line of defence.
 */
export function maskFinding(result: ScanResult, finding: Finding): Finding {
  const mask = (text: string): string => maskSecrets(result, text);
  const { title, detail, caveats, related, example, fix, noFix } = finding;
  return {
    ...finding,
    title: mask(title),
    detail: mask(detail),
    caveats: caveats?.map(mask),
    noFix: fix ? undefined : noFix && mask(noFix),
    related: related?.map((place) => ({ ...place, message: mask(place.message) })),
    example: example && { ...example, text: mask(example.text) },
    fix: fix && { ...fix, title: mask(fix.title), effect: mask(fix.effect) },
  };
}

export function maskAddon(result: ScanResult, addon: AddonStatus): AddonStatus {
  const mask = (text: string | null): string | null => text && maskSecrets(result, text);
  const change = addon.change && { ...addon.change, previousVersion: mask(addon.change.previousVersion) };
  return { ...addon, name: mask(addon.name), version: mask(addon.version), reason: mask(addon.reason), change };
}

export const maskUnreadSource = (result: ScanResult, { span, what, reason }: UnreadInstaller): UnreadInstaller => ({
  span,
  what: maskSecrets(result, what),
  reason: maskSecrets(result, reason),
});

export function formatUnreadMessage(result: ScanResult, source: UnreadInstaller): string {
  const { what, reason } = maskUnreadSource(result, source);
  return ensureFullStop(`Did not read ${what}, because ${reason}`);
}

export const ensureFullStop = (text: string): string => (/[.?!:]$/.test(text) ? text : `${text}.`);

export const formatFindingMessage = ({ title, detail, caveats = [] }: Finding): string =>
  removeRepeatedSentences(joinSentences(ensureFullStop(title), detail, ...caveats));

export const formatNoFixNote = ({ noFix }: Finding): string | undefined =>
  noFix && `There is no automatic fix. ${ensureFullStop(noFix)}`;

/**
 * Lists the instances that a finding affects. It is undefined when the location already tells the reader: there is one
 * instance, in the file's own folder, with no var file.
 */
export function describeAffectedInstances(
  { instances, span }: Finding,
  displayPath: PathFormatter,
): string | undefined {
  const distinct = (names: string[]): string[] => [...new Set(names)].map(code);
  const addresses = distinct(instances.map(({ address }) => address).filter(Boolean));
  const roots = distinct(instances.map(({ root }) => displayPath(root)));
  const environments = distinct(instances.map(({ varFiles }) => varFiles.map(displayPath).join(' + ')).filter(Boolean));

  const folder = span.file.slice(0, Math.max(span.file.lastIndexOf('/'), 0)) || '.';
  const elsewhere = instances.some(({ root }) => root !== folder);
  const plain = addresses.length <= 1 && !elsewhere && /\.(tf|tofu)(\.json)?$/.test(span.file);
  if (addresses.length === 0 || (plain && environments.length === 0)) return undefined;

  const where = elsewhere ? ` in the ${roots.length > 1 ? 'roots' : 'root'} ${formatList(roots)}` : '';
  const when = environments.length > 0 ? ` with ${formatList(environments)}` : '';
  // Each root has its own address for a shared block, and two lists would not say which goes with which.
  if (roots.length > 1 && addresses.length > 1) return `Affects the roots ${formatList(roots)}${when}.`;
  return `Affects ${formatList(addresses)}${where}${when}.`;
}

export const SEVERITIES = ['error', 'warning', 'notice'] as const;

/** Where only so many can be shown, the worst come first. */
export const sortBySeverity = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
