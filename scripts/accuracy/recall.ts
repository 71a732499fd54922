import type { Finding } from '../../src/findings/finding.ts';
import type { ScanResult } from '../../src/engine/types.ts';
import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { compareText, groupBy } from '../../src/util/group.ts';
import { spanKey } from '../../src/text/span.ts';
import { valueSignature } from '../../src/value/signature.ts';
import type { Value } from '../../src/value/value.ts';
import type { Fault, Planting } from './fault.ts';
import { keyFaults } from './key-faults.ts';
import { installsIn, isInCatalog, scanOf } from './repository.ts';
import { trustFaults } from './trust-faults.ts';
import { versionFault } from './version-faults.ts';

export type Outcome = 'missed' | 'found, no fix' | 'fix restores' | 'fix differs' | 'does not parse';

/** A release that several roots or environments reach is taken once. */
export function plantings(scanned: ScanResult, seed: string): Planting[] {
  const installs = installsIn(scanned.snapshot).filter(isInCatalog);
  const releases = groupBy(installs, ({ install }) => `${spanKey(install.at)} ${install.name}`);
  const inReleases = [...releases].flatMap(([place, [{ install, root }]]) =>
    install.kind === 'helm'
      ? [...keyFaults(install, root, scanned, `${seed} ${place}`), versionFault(install, root, scanned.snapshot)]
      : [],
  );
  return [...inReleases, ...trustFaults(scanned.snapshot, installs)];
}

/** A fault is found when it brings a new error or warning. */
export async function outcomeOf(fault: Fault, before: ScanResult): Promise<{ outcome: Outcome; by?: Finding }> {
  const faulty = before.snapshot.withEdits(fault.edits);
  const { findings } = await scanOf(faulty, [fault.root]);
  const known = new Set(before.findings.map(({ fingerprint }) => fingerprint));
  const isOfRoot = ({ instances }: Finding): boolean => instances.some(({ root }) => root === fault.root);
  const added = findings.filter(({ fingerprint, severity }) => severity !== 'notice' && !known.has(fingerprint));
  if (added.some(({ rule }) => rule === 'syntax-error')) return { outcome: 'does not parse' };
  const found = added.filter(isOfRoot);
  const by = found.find(({ fix }) => fix) ?? found[0];
  if (!by?.fix) return { outcome: by ? 'found, no fix' : 'missed', by };
  const isRestored = meaningOf(faulty.withEdits(by.fix.edits), fault.root) === meaningOf(before.snapshot, fault.root);
  return { outcome: isRestored ? 'fix restores' : 'fix differs', by };
}

/** Several chart versions can ship one version of the application, and nothing tells which of them was meant. */
function meaningOf(snapshot: Snapshot, root: string): string {
  const meanings = installsIn(snapshot, root).map(({ install }) => {
    const application = install.kind === 'helm' && install.chart?.version.releases.at(-1)?.appVersion;
    const namespace = install.kind === 'helm' && valueSignature(install.namespace);
    return [install.address, application, namespace, unordered(install.values.effective)];
  });
  return JSON.stringify(meanings);
}

function unordered(value: Value): unknown {
  if (value.kind === 'list') return value.items.map(unordered);
  if (value.kind === 'unknown' && value.candidates) return value.candidates.map(unordered);
  if (value.kind !== 'map') return valueSignature(value);
  const entries = [...value.entries].toSorted(([a], [b]) => compareText(a, b));
  return entries.map(([name, entry]) => [name, unordered(entry.value)]);
}
