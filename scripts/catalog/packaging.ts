// What some projects' release scripts add to a chart's folder. A build from clones repeats it; packages have it already.
import { parse } from 'yaml';
import { arrayItems, getProperty } from '../../src/value/plain.ts';
import { Clone } from './git.ts';

type PackagingStep = (
  files: Map<string, Uint8Array>,
  at: { clone: Clone; revision: string; clones: string },
) => Promise<void>;

const textOf = (bytes: Uint8Array | undefined): string => Buffer.from(bytes ?? []).toString();

/** Leaves out a CRD's schema, which is nearly all of it and has no bearing on the facts. */
const withoutSchema = (crd: string): string => crd.replace(/^ {11}.*\n/gm, '');

const onlyIf = (condition: string, text: string): string => `{{- if ${condition} }}\n${text.trimEnd()}\n{{- end }}\n`;

/** Before 1.19. Source: make/manifests.mk. From 1.15 each CRD has its own condition. */
const addCertManagerCrds: PackagingStep = async (files, { clone, revision }) => {
  if ([...files.keys()].some((path) => path.startsWith('templates/crd'))) return;
  for (const [name, bytes] of (await clone.folder(revision, 'deploy/crds')) ?? []) {
    if (!name.endsWith('.yaml')) continue;
    const crd = withoutSchema(textOf(bytes));
    const template = crd.includes('.Values.installCRDs') ? crd : onlyIf('.Values.installCRDs', crd);
    files.set(`templates/crds/${name}`, Buffer.from(template));
  }
};

/** Makes the edits that this version of hack/helm.generate.sh makes. */
function templateExternalSecretsCrd(crd: string, kind: string, script: string): string {
  let text = crd
    .replace('name: kubernetes\n', 'name: {{ include "external-secrets.fullname" . }}-webhook\n')
    .replace('namespace: default\n', 'namespace: {{ .Release.Namespace }}\n');
  const withConversion = (part: string): string => onlyIf('.Values.crds.conversion.enabled', part);
  if (script.includes('conversion:/i')) text = text.replace(/^ {2}conversion:\n(?: {4}.*\n)+/m, withConversion);
  if (/ExternalSecret|SecretStore/.test(kind)) {
    text = text.replace(/^ {4}- .*\n(?: {6}.*\n)+/gm, (version) => {
      if (/ name: v1alpha1$/m.test(version) && script.includes('"v1alpha1"')) return withConversion(version);
      const isSwitchable = / name: v1beta1$/m.test(version) && script.includes('unsafeServeV1Beta1');
      return isSwitchable ? version.replace('served: false', 'served: {{ .Values.crds.unsafeServeV1Beta1 }}') : version;
    });
  }
  const flagged = Array.from(script.matchAll(/if \[\[ (.*) \]\]; then\n\s*echo "\{\{- if and /g), ([, test]) => test);
  const hasFlag = Array.from(flagged.join().matchAll(/== \*"(\w+)"\*/g)).some(([, part = '']) => kind.includes(part));
  return onlyIf(hasFlag ? `and .Values.installCRDs .Values.crds.create${kind}` : '.Values.installCRDs', text);
}

const addExternalSecretsCrds: PackagingStep = async (files, { clone, revision }) => {
  const bundle = await clone.read(`${revision}:deploy/crds/bundle.yaml`);
  const script = textOf(await clone.read(`${revision}:hack/helm.generate.sh`));
  // The chart's .helmignore keeps this out of the package.
  files.delete('templates/crds/README.md');
  // The first versions made their CRDs in another way. An unknown template keeps their list of objects incomplete.
  if (!bundle) files.set('templates/crds/unknown.yaml', Buffer.from(onlyIf('.Values.installCRDs', '{{ now }}')));
  for (const crd of withoutSchema(textOf(bundle)).split(/^---\n/m)) {
    const kind = /^ {4}kind: (\w+)$/m.exec(crd)?.[1];
    if (kind === undefined) continue;
    files.set(`templates/crds/${kind.toLowerCase()}.yaml`, Buffer.from(templateExternalSecretsCrd(crd, kind, script)));
  }
};

/** Bitnami's charts are made of the helpers in its `common` library, at the version in Chart.lock. */
const addBitnamiLibrary: PackagingStep = async (files, { clone, revision }) => {
  const locked = arrayItems(getProperty(parse(textOf(files.get('Chart.lock'))), 'dependencies'));
  const version = getProperty(
    locked.find((each) => getProperty(each, 'name') === 'common'),
    'version',
  );
  if (typeof version !== 'string') return;
  const library =
    (await clone.folder(`refs/tags/common/${version}`, 'bitnami/common')) ??
    (await clone.folder(revision, 'bitnami/common'));
  for (const [path, bytes] of library ?? []) files.set(`charts/common/${path}`, bytes);
};

const addBedagLibrary: PackagingStep = async (files, { clones }) => {
  const [dependency] = arrayItems(getProperty(parse(textOf(files.get('Chart.yaml'))), 'dependencies'));
  const version = getProperty(dependency, 'version');
  if (getProperty(dependency, 'name') !== 'library' || typeof version !== 'string') return;
  const clone = Clone.in(clones, 'buttahtoast/helm-charts');
  const library = await clone.folder(`refs/tags/library-${version}`, 'charts/library').finally(() => clone.close());
  for (const [path, bytes] of library ?? []) files.set(`charts/library/${path}`, bytes);
};

/** Envoy Gateway fills its image into values.tmpl.yaml. */
const addEnvoyGatewayValues: PackagingStep = async (files) => {
  const template = files.get('values.tmpl.yaml');
  if (template) files.set('values.yaml', template);
};

/** By chart id. */
export const PACKAGING_STEPS: ReadonlyMap<string, PackagingStep> = new Map([
  ['bedag/raw', addBedagLibrary],
  ['bitnami/external-dns', addBitnamiLibrary],
  ['bitnami/metrics-server', addBitnamiLibrary],
  ['cert-manager/cert-manager', addCertManagerCrds],
  ['envoyproxy/gateway-helm', addEnvoyGatewayValues],
  ['external-secrets/external-secrets', addExternalSecretsCrds],
]);
