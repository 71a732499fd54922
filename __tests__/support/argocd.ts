import { openCatalog } from '../../src/catalog/catalog.ts';
import { readSources } from '../../src/engine/sources.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { object, outline } from './flux.ts';
import { scanFiles } from './scan.ts';

const catalog = openCatalog();

export const OWN_URL = 'https://git.example.com/platform/fleet.git';

export const metricsServer = (helm?) => ({
  repoURL: 'https://kubernetes-sigs.github.io/metrics-server',
  chart: 'metrics-server',
  targetRevision: '3.12.2',
  helm,
});

export const ownPath = (path, rest = {}) => ({ repoURL: OWN_URL, path, ...rest });

const DESTINATION = { server: 'https://kubernetes.default.svc', namespace: 'kube-system' };

export const applicationSpec = (source, rest = {}) => ({
  project: 'default',
  [Array.isArray(source) ? 'sources' : 'source']: source,
  destination: DESTINATION,
  ...rest,
});

export const application = (name, source, rest = {}) =>
  object('argoproj.io/v1alpha1', 'Application', name, { spec: applicationSpec(source, rest) }, 'argocd');

export function applicationSet(generators, name, source, rest = {}) {
  const template = { metadata: { name }, spec: applicationSpec(source) };
  return object(
    'argoproj.io/v1alpha1',
    'ApplicationSet',
    'addons',
    { spec: { generators, template, ...rest } },
    'argocd',
  );
}

/** The Helm releases that a tool installs, as plain data. */
export function readReleases(files, tool): any[] {
  const { units } = readSources(Snapshot.of(createMemoryStore(files)), { catalog });
  return units
    .filter((unit) => unit.model().tool === tool)
    .flatMap(({ model, folder, varFiles }) =>
      model().installs.map((install: any) => ({
        root: [folder, ...varFiles].join(' '),
        address: install.address,
        chart: install.name,
        version: install.version && outline(install.version),
        name: outline(install.releaseName),
        namespace: outline(install.namespace),
        values: outline(install.values.effective),
        needs: install.dependencies(),
      })),
    );
}

/** The findings of a scan, and the files after all their fixes. */
export async function scanAndFix(files, options?) {
  const report = await scanFiles(files, options);
  const edited = report.snapshot.withEdits(report.findings.flatMap(({ fix }) => fix?.edits ?? []));
  return {
    ...report,
    found: report.findings.map(({ severity, rule }) => `${severity} ${rule}`),
    fixed: Object.fromEntries(Object.keys(files).map((file) => [file, edited.textOf(file)])),
  };
}
