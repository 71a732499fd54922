import type { Finding } from '../findings/finding.ts';
import type { AddonStatus, ScanResult, Unread } from '../scan/types.ts';
import { code, listOf, sentences } from '../text/prose.ts';
import type { PathName } from './places.ts';
import { withoutRepetition } from './repetition.ts';
import { withoutCopies } from './secrets.ts';

/** A finding as it may be shown. Rules leave sensitive values out of their words; this is the second guard. */
export function shown(result: ScanResult, finding: Finding): Finding {
  const mask = (text: string): string => withoutCopies(result, text);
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

export function shownAddon(result: ScanResult, addon: AddonStatus): AddonStatus {
  const mask = (text: string | null): string | null => text && withoutCopies(result, text);
  const change = addon.change && { ...addon.change, previousVersion: mask(addon.change.previousVersion) };
  return { ...addon, name: mask(addon.name), version: mask(addon.version), reason: mask(addon.reason), change };
}

export const shownUnread = (result: ScanResult, { span, what, reason }: Unread): Unread => ({
  span,
  what: withoutCopies(result, what),
  reason: withoutCopies(result, reason),
});

export function unreadMessage(result: ScanResult, source: Unread): string {
  const { what, reason } = shownUnread(result, source);
  return sentence(`Did not read ${what}, because ${reason}`);
}

export const sentence = (text: string): string => (/[.?!:]$/.test(text) ? text : `${text}.`);

export const messageOf = ({ title, detail, caveats = [] }: Finding): string =>
  withoutRepetition(sentences(sentence(title), detail, ...caveats));

export const noFixNote = ({ noFix }: Finding): string | undefined =>
  noFix && `There is no automatic fix. ${sentence(noFix)}`;

/** What a finding reaches, unless its place tells that already: one instance, in the same folder, with no var file. */
export function reachOf({ instances, span }: Finding, nameOf: PathName): string | undefined {
  const distinct = (names: string[]): string[] => [...new Set(names)].map(code);
  const addresses = distinct(instances.map(({ address }) => address).filter(Boolean));
  const roots = distinct(instances.map(({ root }) => nameOf(root)));
  const environments = distinct(instances.map(({ varFiles }) => varFiles.map(nameOf).join(' + ')).filter(Boolean));

  const folder = span.file.slice(0, Math.max(span.file.lastIndexOf('/'), 0)) || '.';
  const elsewhere = instances.some(({ root }) => root !== folder);
  const plain = addresses.length <= 1 && !elsewhere && /\.(tf|tofu)(\.json)?$/.test(span.file);
  if (addresses.length === 0 || (plain && environments.length === 0)) return undefined;

  const where = elsewhere ? ` in the ${roots.length > 1 ? 'roots' : 'root'} ${listOf(roots)}` : '';
  const when = environments.length > 0 ? ` with ${listOf(environments)}` : '';
  // Each root has its own address for a shared block, and two lists would not say which goes with which.
  if (roots.length > 1 && addresses.length > 1) return `Affects the roots ${listOf(roots)}${when}.`;
  return `Affects ${listOf(addresses)}${where}${when}.`;
}

export const SEVERITIES = ['error', 'warning', 'notice'] as const;

/** Where only so many can be shown, the worst come first. */
export const bySeverity = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
