// Flux and Kustomize files for tests, and what the sources read from them.
import { stringify } from 'yaml';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { flux } from '../../src/sources/flux/source.ts';
import { UnitFiles } from '../../src/sources/gitops/files.ts';
import { buildKustomization } from '../../src/sources/kustomize/build.ts';
import { describeValue } from '../../src/value/strings.ts';

const catalog = openCatalog();

export const yaml = (...documents) =>
  documents.map((document) => stringify(document, { lineWidth: 0, aliasDuplicateObjects: false })).join('---\n');

export const object = (apiVersion, kind, name, fields = {}, namespace: any = 'flux-system') => ({
  apiVersion,
  kind,
  metadata: { name, ...(namespace && { namespace }) },
  ...fields,
});

export const configMap = (name, data) => object('v1', 'ConfigMap', name, { data });

export const source = (kind, name, spec) => object('source.toolkit.fluxcd.io/v1', kind, name, { spec });

export const releasePatch = (name, spec) => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, { spec });

export const helmRelease = (chart, version, spec = {}) =>
  releasePatch(chart, {
    interval: '1h',
    chart: { spec: { chart, version, sourceRef: { kind: 'HelmRepository', name: chart } } },
    ...spec,
  });

export const METRICS_REPOSITORY = source('HelmRepository', 'metrics-server', {
  url: 'https://kubernetes-sigs.github.io/metrics-server/',
});

/** A release of metrics-server, after its repository. The chart reads `replicas`, and ignores `replicaCount`. */
export const metricsServer = (spec = {}) => yaml(METRICS_REPOSITORY, helmRelease('metrics-server', '3.12.1', spec));

export const fluxKustomization = (name, path, spec = {}) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    spec: { interval: '1h', prune: true, path, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec },
  });

/** A value as plain data, with `…` for each unknown part. */
export function outline(value): any {
  if (value.kind === 'list') return value.items.map(outline);
  if (value.kind === 'map')
    return Object.fromEntries([...value.entries].map(([key, entry]) => [key, outline(entry.value)]));
  return value.kind === 'null' ? null : (value.value ?? describeValue(value));
}

const toSnapshot = (files) => Snapshot.of(createMemoryStore(files));

export const build = (files, folder = '.') => buildKustomization(new UnitFiles(toSnapshot(files)), folder);

export const readFluxUnits = (files) => flux.read(toSnapshot(files), { catalog }).units;

export const readFluxInstalls = (files): any[] => readFluxUnits(files).flatMap((unit) => unit.model().installs);
