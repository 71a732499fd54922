// Follows Applications from an entry point down through those that they apply in turn (app of apps).
import { posix } from 'node:path';
import { listReleaseManifests } from '../../analysis/objects/release-manifests.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { ClusterTarget } from '../../model/cluster.ts';
import type { Declaration } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import { findSyncOption } from '../../model/application.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { getOrCreate, once } from '../../util/memoize.ts';
import { string, textOf, toPlain, unknown } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import { describeValue } from '../../value/strings.ts';
import type { MapValue, Value } from '../../value/value.ts';
import type { ObjectDocument, UnreadText } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { listFoldersBelow } from '../gitops/globs.ts';
import { createClusterTarget, declare, formatObjectAddress } from '../gitops/model.ts';
import { createRelease } from '../gitops/release.ts';
import { renderFields, replaceMatches } from '../gitops/template.ts';
import type { BuildResult } from '../kustomize/build.ts';
import { createChartReleases } from '../kustomize/charts.ts';
import { expandApplicationSet } from './application-set.ts';
import { APPLICATION_KIND, listApplicationsInValues, toDocument } from './charts.ts';
import { readContents } from './contents.ts';
import { MAX_GENERATED } from './generators.ts';
import { readReleaseSettings, type SourceFolder } from './helm.ts';
import { isApplicationOrSet, listSources } from './objects.ts';
import type { OwnRepository } from './repository.ts';

export const tool = 'argocd';
const MAX_APPLICATIONS = 2000;
const MAX_DEPTH = 10;
const OWN_CLUSTER = /^(?:in-cluster|https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?\/?)$/;

export interface TreeContext {
  readonly files: UnitFiles;
  readonly repository: OwnRepository;
  readonly clusters: readonly MapValue[];
  readonly catalog: Catalog;
}

export interface ApplicationNode {
  readonly document: ObjectDocument;
  /** The document that its parent applies: the Application itself, or the set that generates it. */
  readonly applied: ObjectDocument;
  readonly parent?: ApplicationNode;
  readonly declaration: Declaration;
  readonly target: () => ClusterTarget;
  /** The objects of its folders and kustomizations. */
  readonly objects: ObjectDocument[];
  /** Charts are looked up only when they are needed. */
  readonly releases: (() => readonly HelmInstall[])[];
  /** Some of what it applies cannot be read. */
  isPartial?: boolean;
}

/** A script or a plugin fills in such placeholders before the text is applied. */
const hidePlaceholders = (text: Value): Value =>
  textOf(text)?.includes('${') ? replaceMatches(text, /\$\{[^{}\n]*\}/g, () => unknown('it is a placeholder')) : text;

const identify = (document: ObjectDocument): string => `${formatObjectAddress(document)} ${spanKey(document.at)}`;

/** A root Application often lies in the folder that it applies. */
const isOwnAncestor = (document: ObjectDocument, parent: ApplicationNode | undefined): boolean =>
  parent !== undefined && (identify(parent.applied) === identify(document) || isOwnAncestor(document, parent.parent));

export class ApplicationTree {
  readonly applications: ApplicationNode[] = [];
  readonly unread: UnreadText[] = [];
  /** The files of the Applications that were followed, and the templates of the charts that made them. */
  readonly followedFiles = new Set<string>();
  readonly builtFolders = new Set<string>();
  readonly ownCluster = createClusterTarget();
  readonly context: TreeContext;
  readonly #claimAddress: (address: string) => string;
  readonly #followed = new Set<string>();
  readonly #targets = new Map<string, () => ClusterTarget>();

  constructor(context: TreeContext, claimAddress: (address: string) => string) {
    this.context = context;
    this.#claimAddress = claimAddress;
  }

  follow(documents: readonly ObjectDocument[], parent?: ApplicationNode, depth = 0): void {
    for (const applied of documents.filter(isApplicationOrSet)) {
      // Two parents may apply one text, each with its own patches or values.
      const identity = JSON.stringify([identify(applied), toPlain(applied.body) ?? parent?.declaration.address]);
      if (isOwnAncestor(applied, parent) || this.#followed.has(identity)) continue;
      this.#followed.add(identity);
      const declaredIn = fieldAt(applied.body, 'kind')?.origin?.file ?? applied.at.file;
      this.followedFiles.add(declaredIn);
      const body = renderFields(applied.body, hidePlaceholders);
      const written = body.kind === 'map' ? { ...applied, body } : applied;
      const generated =
        written.kind === 'Application' ? [written] : expandApplicationSet(written, { ...this.context, declaredIn });
      if (generated.length > MAX_GENERATED) this.#giveUp(applied, `a set is read up to ${MAX_GENERATED} Applications`);
      for (const document of generated) {
        if (depth < MAX_DEPTH && this.applications.length < MAX_APPLICATIONS)
          this.#add(document, applied, parent, depth);
        else this.#giveUp(applied, `a tree is read up to ${MAX_APPLICATIONS} Applications and ${MAX_DEPTH} levels`);
      }
    }
  }

  /** Follows the Applications that a release creates. */
  followRelease(release: HelmInstall, parent?: ApplicationNode, depth = 0): void {
    const { items, unread } = listReleaseManifests(release, (path) => textOf(this.context.files.readText(path)));
    const documents = [...items.flatMap(toDocument), ...listApplicationsInValues(release)];
    this.follow(documents, parent, depth);
    if (unread.length === 0) for (const file of release.chart?.files ?? []) this.followedFiles.add(file);
    if (parent && release.name === 'argocd-apps' && release.values.unreadLayer) {
      this.#giveUp(parent.applied, release.values.unreadLayer);
    }
  }

  #giveUp({ kind, body, at }: ObjectDocument, reason: string, missingFolder?: Value): void {
    const name = describeValue(fieldAt(body, 'metadata', 'name') ?? string(''));
    this.unread.push({ span: at, what: `the Argo CD ${kind} ${code(name)}`, reason, missingFolder });
  }

  #add(document: ObjectDocument, applied: ObjectDocument, parent: ApplicationNode | undefined, depth: number): void {
    const { files, repository } = this.context;
    const name = describeValue(fieldAt(document.body, 'metadata', 'name') ?? string(''));
    const address = this.#claimAddress(
      formatObjectAddress(applied) + (applied.kind === 'Application' ? '' : `/${name}`),
    );
    // Of two texts for one Application, it is not known which is meant to be applied.
    const isRepeated = applied.kind === 'Application' && /#\d+$/.test(address);
    const conditional = document.conditional || parent?.declaration.conditional || isRepeated;
    const declaration = declare({ ...document, conditional }, { tool, address });
    const target = this.#findTarget(fieldAt(document.body, 'spec', 'destination'), parent);
    const node: ApplicationNode = { document, applied, parent, declaration, target, objects: [], releases: [] };
    this.applications.push(node);

    const sources = listSources(fieldAt(document.body, 'spec'));
    if (sources.length === 0) this.#giveUp(applied, 'it has no source');
    for (const source of sources) {
      const contents = readContents(source, files, repository, document.at);
      if (contents.kind === 'chart') this.#addRelease(node, source, contents.local, depth);
      else if (contents.kind === 'objects') this.#addObjects(node, contents, depth);
      // A set may generate Applications for clusters or branches that are out of view.
      else
        this.#giveUp(
          applied,
          contents.reason,
          applied.kind === 'Application' && !conditional ? contents.missingFolder : undefined,
        );
      node.isPartial ||= contents.kind === 'unread' || (contents.kind === 'objects' && contents.unread.length > 0);
    }
  }

  /** A destination that is unknown counts as a cluster of its own, so that nothing on it is taken for a duplicate. */
  #findTarget(destination: Value | undefined, parent: ApplicationNode | undefined): () => ClusterTarget {
    const name = fieldAt(destination, 'name');
    const key = textOf(name) || textAt(destination, 'server');
    if (key === undefined) return createClusterTarget();
    if (OWN_CLUSTER.test(key)) return parent?.target ?? this.ownCluster;
    // Argo CD's name for a cluster is usually, but not always, the name that it has in EKS.
    return getOrCreate(this.#targets, key, () => createClusterTarget(name && { ...name, assumed: true }));
  }

  #addObjects(node: ApplicationNode, contents: BuildResult & { readonly folder?: string }, depth: number): void {
    const { documents, charts, unread, folder } = contents;
    if (folder !== undefined) this.builtFolders.add(folder);
    this.unread.push(...unread);
    node.objects.push(...documents);
    const { declaration, target } = node;
    const adopt = (release: HelmInstall): HelmInstall => {
      const place = { span: release.block.span, at: release.at, conditional: declaration.conditional };
      return { ...release, ...declare(place, { tool, address: `${declaration.address}/${release.address}` }) };
    };
    if (charts.length > 0)
      node.releases.push(once(() => createChartReleases(charts, { ...this.context, tool, target }).map(adopt)));
    this.follow(documents, node, depth + 1);
  }

  #addRelease(node: ApplicationNode, source: Value, local: SourceFolder | undefined, depth: number): void {
    const { files, catalog } = this.context;
    const { document, applied, target } = node;
    const chart = local ? posix.basename(local.folder) : describeValue(fieldAt(source, 'chart') ?? string('chart'));
    const address = this.#claimAddress(`${node.declaration.address}/${chart}`);
    const declaration =
      node.releases.length === 0 ? node.declaration : declare({ ...document, ...node.declaration }, { tool, address });
    const release = once(() => {
      const settings = readReleaseSettings({
        ...this.context,
        application: document.body,
        source,
        local,
        declaredIn: document.at.file,
      });
      const createNamespace = findSyncOption(
        fieldAt(document.body, 'spec', 'syncPolicy', 'syncOptions'),
        'CreateNamespace',
      );
      // The source of a generated Application is a template, which others share.
      const inlineValues = applied.kind === 'Application' ? settings.inlineValues : undefined;
      const options = { ...settings.options, createNamespace };
      return createRelease(
        declaration,
        { ...settings, target, inlineValues, options },
        { catalog, snapshot: files.snapshot },
      );
    });
    node.releases.push(() => [release()]);
    if (local ? mayHoldApplications(files, local.folder) : /argo/.test(chart))
      this.followRelease(release(), node, depth + 1);
  }
}

export const mayHoldApplications = (files: UnitFiles, chartFolder: string): boolean =>
  listFoldersBelow(files, chartFolder)
    .flatMap((folder) => files.list(folder).files)
    .filter((file) => /\/templates\/|\/Chart\.yaml$/.test(`/${file}`))
    .map((file) => textOf(files.readText(file)) ?? '')
    .some((text) => APPLICATION_KIND.test(text) || text.includes('name: argocd-apps'));
