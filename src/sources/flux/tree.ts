// Follows Flux Kustomizations from an entry point down to every object that they apply.
import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { mapFromEntries, nonSensitiveText, string, textOf, toBoolean, unknown } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { describeValue } from '../../value/strings.ts';
import { mapLeaves } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import type { DocumentList, ObjectDocument, UnreadText } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { normaliseGitUrl } from '../gitops/git-url.ts';
import { formatObjectAddress } from '../gitops/model.ts';
import { buildKustomization } from '../kustomize/build.ts';
import { updateField } from '../kustomize/field-paths.ts';
import { normaliseScalars } from '../kustomize/scalars.ts';
import {
  isFluxKustomization,
  ObjectIndex,
  readData,
  readRemote,
  readSpec,
  type ApplyGroup,
  type FluxObject,
} from './objects.ts';
import { isSourceIgnored } from './source-ignore.ts';
import { substituteInMap, UNKNOWN_VARIABLES, type Variables } from './substitute.ts';

const MAX_KUSTOMIZATIONS = 1000;
const MAX_OBJECTS = 50_000;

/** For each field of a kustomization, the field of a Flux Kustomization that supplies it. */
const OVERLAY_FIELDS = {
  namespace: 'targetNamespace',
  namePrefix: 'namePrefix',
  nameSuffix: 'nameSuffix',
  patches: 'patches',
  patchesStrategicMerge: 'patchesStrategicMerge',
  patchesJson6902: 'patchesJson6902',
  images: 'images',
  components: 'components',
};

export interface EntryPoint {
  readonly folder: string;
  /** The files to read as they are. Without them, the folder is built. */
  readonly files?: readonly string[];
  /** The folder has other entry points, from which its `files` tell it apart. */
  readonly isOneOfSeveral?: boolean;
  /** The Kustomization by which Flux applies the folder that holds that very Kustomization. */
  readonly bootstrap?: ObjectDocument;
  /** The kustomization beside its file, if that does not name the file, even in a comment. */
  readonly forgottenBy?: string;
  /** Nothing shows that it is applied as it stands. */
  readonly guessed?: boolean;
}

/** `flux bootstrap` writes this Kustomization, so it is applied even if nothing lists it. */
export const isFromFluxBootstrap = ({ bootstrap }: EntryPoint): boolean =>
  bootstrap !== undefined && formatObjectAddress(bootstrap) === 'Kustomization/flux-system/flux-system';

/** The folder that a Kustomization's `path` names. The repository's root may be a folder of the scanned tree. */
export function findSourceFolder(files: UnitFiles, { span }: ObjectDocument, path: string): string | undefined {
  const roots = folderAndAncestors(posix.dirname(span.file)).toReversed();
  return roots.map((root) => files.findFolder(`${root}/${path}`)).find((folder) => folder !== undefined);
}

/**
 * All that one entry point applies. Building a folder can bring up further Kustomizations, which wait in a queue until
 * they are built in turn. One whose variable sources have been found goes first, so the order of files does not matter.
 */
export class FluxTree {
  readonly entry: EntryPoint;
  readonly files: UnitFiles;
  readonly objects = new ObjectIndex();
  readonly unread: UnreadText[] = [];
  /** The group of each Kustomization that was followed. */
  readonly groups = new Map<FluxObject, ApplyGroup>();
  /** The Kustomizations that were found and are yet to be followed. */
  readonly #waiting: FluxObject[] = [];
  readonly #followed = new Set<string>();

  constructor(entry: EntryPoint, snapshot: Snapshot) {
    this.entry = entry;
    this.files = new UnitFiles(snapshot);
    if (entry.bootstrap) this.#readBootstrap(entry.bootstrap);
    else this.#add(this.#readEntry(), {}, UNKNOWN_VARIABLES);
    while (this.#waiting.length > 0) {
      // One Kustomization may apply the ConfigMap from which another takes its variables.
      const ready = this.#waiting.findIndex((each) => this.#findVariableSources(each).every(Boolean));
      for (const next of this.#waiting.splice(Math.max(ready, 0), 1)) this.#follow(next);
    }
  }

  /** Whether a `sourceRef` means the scanned repository. Undefined when that cannot be told. */
  isOwnSource(from: FluxObject, reference: Value | undefined): boolean | undefined {
    const { bootstrap } = this.entry;
    const own = bootstrap && readSpec(bootstrap, 'sourceRef');
    if (textAt(reference, 'name') === (textAt(own, 'name') ?? 'flux-system')) return true;
    const [url, ownUrl] = [this.objects.find(from, reference), own && this.#findBootstrapSource(own)].map((source) =>
      source?.kind === 'GitRepository' ? normaliseGitUrl(textOf(readSpec(source, 'url'))) : undefined,
    );
    return url === undefined || ownUrl === undefined ? undefined : url === ownUrl;
  }

  #findBootstrapSource(reference: Value): FluxObject | undefined {
    const [kustomization] = this.groups.keys();
    return kustomization && this.objects.find(kustomization, reference);
  }

  #readEntry(): DocumentList {
    const { folder, files } = this.entry;
    if (!files) return buildKustomization(this.files, folder);
    this.files.list(folder);
    const documents = files
      .flatMap((file) => this.files.readObjects(file).documents)
      .filter(({ body }) => fieldAt(body, 'metadata'))
      .map((document) => ({ ...document, body: normaliseScalars(document.body, this.files.snapshot) }));
    return { documents, unread: [] };
  }

  /** The folder's own kustomization often patches the Kustomization that applies it, and the patched one counts. */
  #readBootstrap(written: ObjectDocument): void {
    const built = this.#readEntry().documents;
    if (isFromFluxBootstrap(this.entry)) this.files.read(written.span.file);
    const document = built.find(({ at }) => spanKey(at) === spanKey(written.at)) ?? written;
    const kustomization = { ...document, group: {}, built: document.body };
    const ownObjects = new ObjectIndex();
    for (const each of built) ownObjects.add({ ...each, group: {}, built: each.body });
    this.#followed.add(identify(kustomization));
    this.#apply(kustomization, this.entry.folder, ownObjects);
  }

  #follow(kustomization: FluxObject): void {
    if (this.#followed.has(identify(kustomization))) return;
    this.#followed.add(identify(kustomization));
    const folder = this.#findFolder(kustomization);
    if (typeof folder === 'string') return this.#apply(kustomization, folder, this.objects);
    const name = describeValue(fieldAt(kustomization.body, 'metadata', 'name') ?? string(''));
    this.unread.push({ span: kustomization.at, what: `the Flux Kustomization ${code(name)}`, ...folder });
  }

  #findFolder(kustomization: FluxObject): string | Pick<UnreadText, 'reason' | 'missingFolder'> {
    if (this.groups.size >= MAX_KUSTOMIZATIONS || this.objects.all.length >= MAX_OBJECTS) {
      return { reason: `one cluster is read up to ${MAX_KUSTOMIZATIONS} Kustomizations and ${MAX_OBJECTS} objects` };
    }
    const path = nonSensitiveText(readSpec(kustomization, 'path') ?? string('.'));
    if (path === undefined) return { reason: 'its path is unknown' };
    const isOwn = this.isOwnSource(kustomization, readSpec(kustomization, 'sourceRef'));
    const folder = findSourceFolder(this.files, kustomization, path);
    // Every repository has a root, so that path is no sign of which one is meant.
    if (isOwn === false || (!isOwn && folder === '.')) return { reason: 'its source is another repository' };
    if (folder !== undefined) return folder;
    const isMissing =
      isOwn &&
      isFromFluxBootstrap(this.entry) &&
      buildsCommittedFiles(kustomization, this.objects) &&
      this.files.isCertainlyAbsent(path);
    const missingFolder = isMissing ? readSpec(kustomization, 'path') : undefined;
    return { reason: `${code(path)} is not in this repository`, missingFolder };
  }

  #apply(kustomization: FluxObject, folder: string, sources: ObjectIndex): void {
    const group = { kustomization, remote: readRemote(kustomization) };
    this.groups.set(kustomization, group);
    // Unless the Kustomization above has variables of its own, those in a patch are for this one to fill in.
    const written = kustomization.variables === UNKNOWN_VARIABLES ? kustomization.built : kustomization.body;
    const fields = Object.entries({
      ...Object.fromEntries(Object.entries(OVERLAY_FIELDS).map(([name, own]) => [name, fieldAt(written, 'spec', own)])),
      commonAnnotations: readSpec(kustomization, 'commonMetadata', 'annotations'),
    });
    const overlay = mapFromEntries(fields.flatMap(([name, value]) => (value ? { key: string(name), value } : [])));
    const built = buildKustomization(this.files, folder, overlay.entries.size > 0 ? overlay : undefined);
    const documents = built.documents.filter(({ span }) => !isSourceIgnored(span.file, this.files));
    const unread = buildsCommittedFiles(kustomization, sources) ? built.unread : built.unread.map(excuseMissingFile);
    this.#add({ documents, unread }, group, this.#readVariables(kustomization, sources));
  }

  #findVariableSources(kustomization: FluxObject, sources = this.objects): (FluxObject | undefined)[] {
    return itemsAt(readSpec(kustomization, 'postBuild'), 'substituteFrom').map((each) =>
      sources.find(kustomization, each),
    );
  }

  /** A later source wins over an earlier one, and `substitute` over them all. */
  #readVariables(kustomization: FluxObject, sources: ObjectIndex): Variables {
    const postBuild = readSpec(kustomization, 'postBuild');
    if (postBuild?.kind !== 'map') return UNKNOWN_VARIABLES;
    const layers = this.#findVariableSources(kustomization, sources).map((source) =>
      source ? readData(source) : unknown(''),
    );
    const values = new Map<string, Value>();
    let isComplete = true;
    for (const layer of [...layers, fieldAt(postBuild, 'substitute')]) {
      const { items, hidden } = listEntries(layer);
      if (hidden !== undefined) values.clear();
      isComplete &&= hidden === undefined;
      for (const { key, value } of items) {
        const text = textOf(value);
        // Flux removes the line breaks from a variable's value.
        values.set(
          key.value,
          text === undefined ? value : string(text.replaceAll('\n', ''), { sensitive: value.sensitive }),
        );
      }
    }
    // Without any variable, Flux leaves the text alone.
    return { values, isComplete: isComplete && values.size > 0, isActive: layers.length > 0 || values.size > 0 };
  }

  #add({ documents, unread }: DocumentList, group: ApplyGroup, given: Variables): void {
    // Without a Kustomization that builds it from Git, a script may write a missing file first.
    for (const each of unread) this.unread.push(group.kustomization ? each : excuseMissingFile(each));
    for (const document of documents) {
      const built = document.body;
      const variables = isSubstitutionDisabled(document) ? undefined : given;
      const object = {
        ...document,
        group,
        built,
        variables,
        body: withTextLabels(variables ? substituteInMap(built, variables) : built),
      };
      this.objects.add(object);
      if (isFluxKustomization(object)) this.#waiting.push(object);
    }
  }
}

const excuseMissingFile = (text: UnreadText): UnreadText => ({ ...text, missingFile: undefined });

/** A suspended Kustomization builds nothing. A pipeline's artifact or an `include` may hold files that Git lacks. */
function buildsCommittedFiles(kustomization: FluxObject, sources: ObjectIndex): boolean {
  const reference = readSpec(kustomization, 'sourceRef');
  const source = sources.find(kustomization, reference);
  return (
    toBoolean(readSpec(kustomization, 'suspend')) !== true &&
    textAt(reference, 'kind') === 'GitRepository' &&
    itemsAt(source?.body, 'spec', 'include').length === 0
  );
}

/** Flux writes the labels again when it adds its own, so one that is a number does not fail the apply. */
const withTextLabels = (body: MapValue): MapValue =>
  updateField(
    body,
    ['metadata', 'labels'],
    (labels) =>
      labels &&
      mapLeaves(labels, (leaf) =>
        leaf.kind === 'number' || leaf.kind === 'bool' ? string(String(leaf.value), leaf) : leaf,
      ),
  );

const identify = (object: FluxObject): string =>
  `${object.group.remote} ${formatObjectAddress(object)} ${spanKey(object.at)}`;

const isSubstitutionDisabled = ({ kind, body }: ObjectDocument): boolean =>
  kind === 'CustomResourceDefinition' ||
  ['labels', 'annotations'].some(
    (field) => textAt(body, 'metadata', field, 'kustomize.toolkit.fluxcd.io/substitute') === 'disabled',
  );
