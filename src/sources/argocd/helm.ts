// The Helm release of an Application's source. The order of the values follows `helmTemplate` in Argo CD's repo server.
import { hasPlaceholder } from '../../analysis/schemas/patterns.ts';
import { posix } from 'node:path';
import type { SetEntry } from '../../helm/values/types.ts';
import type { MissingValuesFile } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { fromPlain, inheritMarks, string, textOf, toBoolean, unknown } from '../../value/access.ts';
import { explainUnknown, listItems, NOT_GIVEN } from '../../value/collections.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { expandGlob, isGlob } from '../gitops/globs.ts';
import type { ReleaseSettings } from '../gitops/release.ts';
import { replaceMatches } from '../gitops/template.ts';
import { listSources } from './objects.ts';
import { followsDefaultBranch, splitReference, type OwnRepository } from './repository.ts';

/** A folder of this repository that a source names. */
export interface SourceFolder {
  readonly root: string;
  readonly folder: string;
}

export interface HelmSource {
  readonly application: Value;
  readonly source: Value;
  /** Undefined for a published chart. */
  readonly local?: SourceFolder;
  readonly declaredIn: string;
  readonly files: UnitFiles;
  readonly repository: OwnRepository;
}

type ChartAddress = Pick<ReleaseSettings, 'repository' | 'chartName' | 'version'>;

/** Argo CD takes an address without a scheme for an OCI registry. One with `oci://` names the chart itself. */
function readChartAddress({ source, local }: HelmSource): ChartAddress {
  if (local) return { chartName: string(`./${local.folder}`, { origin: fieldAt(source, 'path')?.origin }) };
  const [repository = NOT_GIVEN, chart, version] = ['repoURL', 'chart', 'targetRevision'].map((name) =>
    fieldAt(source, name),
  );
  const url = textOf(repository)?.replace(/\/$/, '');
  const like = (text: string): Value => inheritMarks(string(text, { origin: repository.origin }), repository);
  if (url?.startsWith('oci://') && (!chart || textOf(chart) === posix.basename(url)))
    return { chartName: like(url), version };
  const isRegistry = url !== undefined && !url.includes('://');
  return { repository: isRegistry ? like(`oci://${url}`) : repository, chartName: chart ?? NOT_GIVEN, version };
}

interface ValuesFile {
  readonly layers: readonly Value[];
  readonly missing?: MissingValuesFile;
}

function readValuesFile(entry: Value, context: HelmSource): ValuesFile {
  const { application, source, local, files, repository, declaredIn } = context;
  const unread = (reason: string): ValuesFile => ({ layers: [unknown(reason)] });
  const written = textOf(entry);
  if (written === undefined) return unread(`the name of a values file is unknown: ${explainUnknown(entry)}`);
  const reference = splitReference(written, listSources(fieldAt(application, 'spec')));
  const owner = reference ? reference.source : source;
  const relative = reference?.path ?? written;
  const base = reference
    ? owner &&
      (repository.findRoot(owner, relative, declaredIn) ??
        repository.findRoot(owner, posix.dirname(relative), declaredIn))
    : local?.[written.startsWith('/') ? 'root' : 'folder'];
  // A published chart always has this file, and it holds only the defaults.
  if (!reference && /^(?:\.\/)?values\.yaml$/.test(written) && !local) return { layers: [] };
  if (!owner || base === undefined || /\$|:\/\//.test(relative))
    return unread(`${code(written)} is not in this repository`);

  const path = posix.join(base, relative);
  if (isGlob(relative)) {
    const matches = expandGlob(files, path);
    return matches
      ? { layers: matches.map((match) => files.readYaml(match)) }
      : unread(`${code(written)} is too complex`);
  }
  const file = files.read(path);
  if (!('failure' in file) || file.failure !== 'missing')
    return { layers: [inheritMarks(files.readYaml(path), entry)] };
  if (hasPlaceholder(relative)) return unread(`${code(written)} has a placeholder`);
  const ignoresMissing = fieldAt(source, 'helm', 'ignoreMissingValueFiles');
  if (!followsDefaultBranch(owner) || entry.assumed) return unread(`${code(path)} is not in the scanned commit`);
  if (ignoresMissing && toBoolean(ignoresMissing) !== false) return { layers: [] };
  const certain = repository.isBeyondDoubt(owner) && files.findFolder(posix.dirname(path)) !== undefined;
  return { ...unread(`${code(path)} does not exist`), missing: { entry, path, certain } };
}

/** Argo CD fills in its build environment, and escapes the commas of a value that is not a `{list}`. */
function prepareParameter(value: Value): Value {
  const expanded = replaceMatches(value, /\$(?:\w+|\{\w+\}|\$)/g, () =>
    unknown("it comes from Argo CD's build environment"),
  );
  return /^\{.*\}$/s.test(textOf(expanded) ?? '')
    ? expanded
    : replaceMatches(expanded, /(?<!\\),/g, () => string('\\,'));
}

/** Helm applies `--set`, then `--set-string` and then `--set-file`. */
function readParameters(helm: Value | undefined, declaredIn: string): SetEntry[] {
  const read = (field: string, readValue: (item: Value) => Value): SetEntry[] => {
    const { items, hidden } = listItems(fieldAt(helm, field));
    return [...items, ...(hidden === undefined ? [] : [unknown(hidden)])].map((item) => ({
      channel: 'set',
      name: fieldAt(item, 'name') ?? NOT_GIVEN,
      value: readValue(item),
      type: toBoolean(fieldAt(item, 'forceString')) ? string('string') : undefined,
      span: item.origin ?? { file: declaredIn, start: 0, end: 0 },
    }));
  };
  const parameters = read('parameters', (item) => prepareParameter(fieldAt(item, 'value') ?? string('')));
  return [
    ...parameters.toSorted((a, b) => Number(a.type !== undefined) - Number(b.type !== undefined)),
    ...read('fileParameters', () => unknown('it is the text of a file')),
  ];
}

export function readReleaseSettings(context: HelmSource): Omit<ReleaseSettings, 'target'> {
  const { application, source, local, files, declaredIn } = context;
  const helm = fieldAt(source, 'helm');
  const listed = listItems(fieldAt(helm, 'valueFiles'));
  const valuesFiles = listed.items.map((entry) => readValuesFile(entry, context));
  // `valuesObject` replaces `values` whole. The two are not merged.
  const [object, text] = [fieldAt(helm, 'valuesObject'), fieldAt(helm, 'values')];
  const inline = object?.kind === 'unknown' && text ? [text, object] : [object ?? text];
  const overrides = (local ? files.list(local.folder).files : []).filter((file) =>
    /\/\.argocd-source[^/]*$/.test(file),
  );
  const given = (field: string): Value | undefined => (textAt(helm, field) === '' ? undefined : fieldAt(helm, field));
  const namespace = given('namespace') ?? fieldAt(application, 'spec', 'destination', 'namespace');
  const skipsSchema = fieldAt(helm, 'skipSchemaValidation');
  return {
    ...readChartAddress(context),
    releaseName: given('releaseName') ?? fieldAt(application, 'metadata', 'name') ?? NOT_GIVEN,
    namespace: namespace ?? unknown('the Application gives no namespace'),
    namespaceAt: namespace?.origin,
    layers: [
      ...valuesFiles.flatMap(({ layers }) => layers),
      ...(listed.hidden === undefined ? [] : [unknown(listed.hidden)]),
      ...inline.filter((layer) => layer !== undefined),
      ...overrides.map((file) => unknown(`${code(file)} overrides the Application`)),
    ],
    sets: readParameters(helm, declaredIn),
    missingValuesFiles: valuesFiles.flatMap(({ missing }) => missing ?? []),
    inlineValues: !text && source.kind === 'map' ? { owner: source, path: ['helm', 'valuesObject'] } : undefined,
    options: {
      skipCrds: fieldAt(helm, 'skipCrds'),
      skipsSchema: skipsSchema !== undefined && toBoolean(skipsSchema) !== false,
      // Argo CD only renders the chart, and applies the result over whatever exists.
      takeOwnership: fromPlain(true),
      retries: true,
      hasOwnOciSyntax: true,
    },
  };
}
