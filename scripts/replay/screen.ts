// Decides from two reports whether the scanner found the fault that a commit fixed.
import { posix } from 'node:path';
import type { Finding, Report } from './scan.ts';

/** The errors and warnings of the parent commit that the fix removes, or that list fewer faults after it. */
export function resolvedFindings(before: Report, after: Report): Finding[] {
  // A file that the scanner can no longer read loses its findings without being fixed.
  const unreadable = new Set(after.skipped.map(({ file }) => file));
  const remaining = after.findings.filter(isErrorOrWarning);
  return before.findings
    .filter(isErrorOrWarning)
    .filter((finding) => !unreadable.has(finding.file) && !remaining.some((later) => persistsAs(finding, later)));
}

function isErrorOrWarning({ severity }: Finding): boolean {
  return severity !== 'notice';
}

function persistsAs(finding: Finding, later: Finding): boolean {
  if (later.rule !== finding.rule) return false;
  // One finding can list several keys or actions, and a fix for one of them only shortens the list.
  if (later.fingerprint === finding.fingerprint) return later.message.length >= finding.message.length;
  // Renaming a resource changes the fingerprint and fixes nothing.
  return later.file === finding.file && later.message === finding.message;
}

/**
 * Whether a finding points into the faulty file, or is about an install that the file declares or configures.
 * A missing value, for example, is reported on the release, while its author adds it to the release's values file.
 */
export function concernsFile(finding: Finding, file: string, report: Report, read: (file: string) => string): boolean {
  const places = [finding, ...finding.related, ...(finding.fix?.edits ?? [])];
  if (places.some((place) => place.file === file)) return true;
  return report.addons
    .filter((addon) => finding.instances.some(({ root, address }) => root === addon.root && address === addon.address))
    .some((addon) => addon.file === file || read(addon.file).includes(posix.basename(file)));
}
