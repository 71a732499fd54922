// `kustomize build` on values with origins.
//
// Each kustomization collects its resources, runs its generators, lets its components work on the result, and then
// transforms it, in Kustomize's own order. Nothing is run or downloaded. A resource that cannot be read is listed as
// unread, and a change that cannot be followed makes the objects that it may concern unknown.
import { posix } from 'node:path';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { textOf, toBoolean } from '../../value/access.ts';
import { explainUnknown } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import type { DocumentList, UnreadText } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { isYamlFile } from '../gitops/search.ts';
import type { InflatedChart } from './charts.ts';
import { appendHash, generate, GENERATOR_KINDS } from './generators.ts';
import { findKustomizationFile, listResourceEntries } from './kustomizations.ts';
import { applyPatch } from './patches.ts';
import { readNameReferences, updateReferences, type NameReference } from './references.ts';
import { applyReplacement, hideVars } from './replacements.ts';
import { makeUnknown, type Resource } from './resource.ts';
import { normaliseScalars } from './scalars.ts';
import {
  addAffixes,
  addLabelsAndAnnotations,
  hideFields,
  setImages,
  setNamespace,
  setReplicas,
} from './transformers.ts';

/** A step is one file read, or one object passed through one kustomization or patch. */
const MAX_STEPS = 500_000;
const STEPS_PER_FOLDER = 100;
const MAX_DEPTH = 50;
const REMOTE_PATH = /^(?:[a-z+]+:\/\/|git(?:@|::)|(?:github\.com|gitlab\.com|bitbucket\.org)\/)/;
/** The built-in transformers that change nothing but the fields which their `fieldSpecs` name. */
const FIELD_TRANSFORMER = /^(?:Label|Annotations|ImageTag|ReplicaCount|Prefix|Suffix|PrefixSuffix)Transformer$/;

export interface BuildResult extends DocumentList {
  /** The `helmCharts` entries. What they render is not among the documents. */
  readonly charts: readonly InflatedChart[];
}

/**
 * Builds a folder. One without a kustomization stands for all the YAML below it, as it does for Flux. `overlay` holds
 * further fields of a kustomization, as a Flux Kustomization or an Argo CD Application gives them.
 */
export function buildKustomization(files: UnitFiles, folder: string, overlay?: Value): BuildResult {
  const build = new Build(files);
  const built = build.folder(folder, EMPTY);
  const { resources, charts } = overlay ? build.apply(overlay, folder, built) : built;
  const documents = updateReferences(resources.map(appendHash), build.nameReferences)
    .filter(
      ({ body }) => toBoolean(fieldAt(body, 'metadata', 'annotations', 'config.kubernetes.io/local-config')) !== true,
    )
    .map((resource) => ({ ...resource, body: normaliseScalars(resource.body, files.snapshot) }))
    .map((resource) => hideVars(resource, build.varNames));
  return { documents, charts, unread: build.unread };
}

interface Contents {
  readonly resources: readonly Resource[];
  readonly charts: readonly InflatedChart[];
}

const EMPTY: Contents = { resources: [], charts: [] };

const joinContents = (parts: readonly Contents[]): Contents => ({
  resources: parts.flatMap(({ resources }) => resources),
  charts: parts.flatMap(({ charts }) => charts),
});

class Build {
  readonly unread: UnreadText[] = [];
  readonly nameReferences: NameReference[] = [];
  readonly varNames: string[] = [];
  readonly #files: UnitFiles;
  /** The files that `configurations` lists. They hold for the overlays above too. */
  readonly #configurations: Value[] = [];
  readonly #openFolders: string[] = [];
  #steps = 0;

  constructor(files: UnitFiles) {
    this.#files = files;
  }

  /** `given` is what a component works on. */
  folder(folder: string, given: Contents): Contents {
    const file = findKustomizationFile(this.#files, folder);
    const span = { file: file ?? folder, start: 0, end: 0 };
    const kustomization = file === undefined ? undefined : this.#files.readYaml(file);
    if (this.#openFolders.includes(folder)) return this.#giveUp(given, span, 'it includes itself');
    this.#steps += STEPS_PER_FOLDER;
    if (this.#steps > MAX_STEPS || this.#openFolders.length >= MAX_DEPTH) {
      return this.#giveUp(given, span, `its build passes the limit of ${MAX_STEPS} steps or ${MAX_DEPTH} levels`);
    }
    if (kustomization?.kind === 'unknown') return this.#giveUp(given, span, kustomization.reason);

    this.#openFolders.push(folder);
    // Flux's own Kustomization is sometimes saved under the name that Kustomize reserves.
    const isPlain = !kustomization || textAt(kustomization, 'apiVersion')?.includes('fluxcd.io');
    const contents = isPlain ? joinContents([given, this.#allBelow(folder)]) : this.apply(kustomization, folder, given);
    this.#openFolders.pop();
    return contents;
  }

  apply(kustomization: Value, folder: string, given: Contents): Contents {
    const files = this.#files;
    const listed = listResourceEntries(kustomization).map((entry) => this.#include(entry, folder, EMPTY));
    let { resources, charts } = joinContents([given, ...listed]);
    this.#readSettings(kustomization, folder);

    const options = fieldAt(kustomization, 'generatorOptions');
    for (const [field, kind] of Object.entries(GENERATOR_KINDS)) {
      for (const entry of itemsAt(kustomization, field))
        resources = generate(resources, kind, entry, { files, folder, options });
    }
    for (const entry of itemsAt(kustomization, 'generators'))
      this.#noteUnread(entry, 'a Kustomize generator', 'plugins are not run');
    const home = textAt(kustomization, 'helmGlobals', 'chartHome') ?? 'charts';
    charts = [...charts, ...itemsAt(kustomization, 'helmCharts').map((entry) => ({ entry, folder, home }))];
    for (const entry of itemsAt(kustomization, 'components')) {
      const before = { resources, charts };
      ({ resources, charts } = this.#include(entry, folder, before));
      if (resources === before.resources)
        resources = resources.map((each) => makeUnknown(each, 'a component cannot be read'));
    }
    return {
      resources: updateReferences(this.#transform(resources, kustomization, folder), this.nameReferences),
      charts: charts.map((chart) => ({ ...chart, kustomizations: [...(chart.kustomizations ?? []), kustomization] })),
    };
  }

  #readSettings(kustomization: Value, folder: string): void {
    for (const path of itemsAt(kustomization, 'configurations')) {
      const configuration = this.#files.readYaml(posix.join(folder, textOf(path) ?? ''));
      this.#configurations.push(configuration);
      this.nameReferences.push(...readNameReferences(configuration));
    }
    this.varNames.push(...itemsAt(kustomization, 'vars').flatMap((entry) => textAt(entry, 'name') ?? []));
  }

  #transform(given: readonly Resource[], kustomization: Value, folder: string): readonly Resource[] {
    const field = (name: string): Value | undefined => fieldAt(kustomization, name);
    const items = (...names: string[]): Value[] => names.flatMap((name) => itemsAt(kustomization, name));
    const customFields = [
      'namespace',
      'namePrefix',
      'nameSuffix',
      'commonLabels',
      'commonAnnotations',
      'images',
      'replicas',
    ]
      .filter(field)
      .flatMap((name) => this.#configurations.flatMap((configuration) => itemsAt(configuration, name)));

    let resources = this.#patch(given, items('patchesStrategicMerge', 'patches'), folder).map((resource) => {
      const renamed = addAffixes(setNamespace(resource, field('namespace')), field('namePrefix'), field('nameSuffix'));
      return hideFields(addLabelsAndAnnotations(renamed, kustomization), customFields);
    });
    resources = this.#patch(resources, items('patchesJson6902'), folder).map((resource) =>
      setImages(setReplicas(resource, items('replicas')), items('images')),
    );
    const replacements = items('replacements').flatMap((entry) => {
      const path = textAt(entry, 'path');
      const read = path === undefined ? entry : this.#files.readYaml(posix.join(folder, path));
      return read.kind === 'list' ? read.items : [read];
    });
    this.#steps += resources.length * (1 + replacements.length);
    return items('transformers').reduce(
      (current, entry) => this.#runTransformers(current, entry, folder),
      replacements.reduce(applyReplacement, resources),
    );
  }

  #patch(given: readonly Resource[], entries: readonly Value[], folder: string): readonly Resource[] {
    this.#steps += given.length * entries.length;
    if (this.#steps > MAX_STEPS) return given.map((each) => makeUnknown(each, 'it has too many patches to follow'));
    return entries.reduce((resources, entry) => applyPatch(resources, entry, this.#files, folder), given);
  }

  #runTransformers(given: readonly Resource[], entry: Value, folder: string): readonly Resource[] {
    const hideAll = (resources: readonly Resource[]): Resource[] =>
      resources.map((resource) => makeUnknown(resource, 'a Kustomize transformer may change it'));
    const transformers = this.#include(entry, folder, EMPTY).resources;
    if (transformers.length === 0) return hideAll(given);
    return transformers.reduce((resources, { kind, body }) => {
      if (kind === 'PatchTransformer') return this.#patch(resources, [body], folder);
      if (!FIELD_TRANSFORMER.test(kind)) return hideAll(resources);
      return resources.map((resource) => hideFields(resource, itemsAt(body, 'fieldSpecs')));
    }, given);
  }

  #include(entry: Value, from: string, given: Contents): Contents {
    const path = textOf(entry);
    if (path === undefined || REMOTE_PATH.test(path)) {
      this.#noteUnread(
        entry,
        'a remote Kustomize resource',
        path ? 'it is outside the repository' : explainUnknown(entry),
      );
      return given;
    }
    const folder = this.#files.findFolder(`${from}/${path}`);
    if (folder !== undefined) return this.folder(folder, given);
    const read = this.#file(posix.join(from, path), entry.origin);
    return read.resources.length > 0 ? joinContents([given, read]) : given;
  }

  #file(path: string, namedAt?: Span): Contents {
    const { documents, unread } = this.#files.readObjects(path, namedAt);
    const missingFile = documents.length === 0 && this.#isMissing(path) ? path : undefined;
    this.#steps += 1 + documents.length + unread.length;
    if (this.#steps <= MAX_STEPS) for (const each of unread) this.unread.push({ ...each, missingFile });
    return this.#steps > MAX_STEPS
      ? EMPTY
      : { resources: documents.filter(({ body }) => fieldAt(body, 'metadata')), charts: [] };
  }

  /**
   * Without its folder, the file may be in a submodule, or in what Flux includes from another repository. Beside a
   * file such as `secret.yaml.example`, it is left for the repository's user to write.
   */
  #isMissing(path: string): boolean {
    const file = this.#files.read(path);
    const hasFolder = this.#files.findFolder(posix.dirname(path)) !== undefined;
    if (!isYamlFile(path) || !('failure' in file) || file.failure !== 'missing' || !hasFolder) return false;
    const stem = path.replace(/ya?ml$/, '');
    const isPattern = (other: string): boolean => other.startsWith(stem) && !/^ya?ml$/.test(other.slice(stem.length));
    return !this.#files.snapshot.filesIn(posix.dirname(path)).some(isPattern);
  }

  /** A subfolder with a kustomization is built. Hidden files and Helm charts hold no objects to apply. */
  #allBelow(folder: string): Contents {
    const { files, folders } = this.#files.list(folder);
    if (files.includes(posix.join(folder, 'Chart.yaml'))) return EMPTY;
    const isShown = (path: string): boolean => !posix.basename(path).startsWith('.');
    return joinContents([
      ...files.filter((file) => isYamlFile(file) && isShown(file)).map((file) => this.#file(file)),
      ...folders.filter(isShown).map((below) => this.folder(below, EMPTY)),
    ]);
  }

  #noteUnread({ origin: span }: Value, what: string, reason: string): void {
    if (span) this.unread.push({ span, what, reason });
  }

  #giveUp(given: Contents, span: Span, reason: string): Contents {
    if (!this.unread.some((each) => each.reason === reason)) this.unread.push({ span, what: code(span.file), reason });
    return given;
  }
}
