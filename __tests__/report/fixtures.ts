import type { Finding } from '../../src/findings/finding.ts';
import type { AddonStatus, ScanResult } from '../../src/engine/types.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';

export const MAIN = `resource "helm_release" "web" {
  set {
    name  = "server.replicas"
    value = "2"
  }
}
`;

/** Builds results over these files, with places given by the text that stands there. */
export function over(files: Record<string, string> = { 'main.tf': MAIN }) {
  const [first] = Object.keys(files);
  const at = (text: string, file = first) => {
    const start = files[file].indexOf(text);
    if (start < 0) throw new Error(`${file} lacks ${text}`);
    return { file, start, end: start + text.length };
  };
  const edit = (old: string, text: string, file = first) => ({ ...at(old, file), text });
  const fix = (...edits) => ({ title: 'Move it to `replicas`', effect: 'Two pods will run.', edits });
  const finding = (fields: Partial<Finding> = {}): Finding => ({
    rule: 'helm-ignored-value',
    severity: 'error',
    title: '`server.replicas` has no effect',
    detail: 'The chart never reads it.',
    span: fields.span ?? at('server.replicas'),
    instances: [{ root: '.', address: 'helm_release.web', varFiles: [] }],
    fingerprint: 'f1',
    ...fields,
  });
  const addon = (fields: Partial<AddonStatus> = {}): AddonStatus => ({
    root: '.',
    address: 'helm_release.web',
    span: { file: first, start: 0, end: 1 },
    kind: 'helm',
    name: 'web',
    version: '1.0.0',
    checked: 'full',
    reason: null,
    clusters: [{ name: 'prod', kubernetesVersion: null }],
    ...fields,
  });
  const result = (fields: Partial<ScanResult> = {}): ScanResult => ({
    snapshot: Snapshot.of(createMemoryStore(files)),
    findings: [],
    preexisting: [],
    addons: [addon()],
    skipped: [],
    unread: [],
    roots: ['.'],
    secrets: [],
    touchesAddons: true,
    ...fields,
  });
  return { at, edit, fix, finding, addon, result };
}
