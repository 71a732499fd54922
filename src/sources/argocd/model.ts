import type { Application } from '../../model/application.ts';
import type { Model } from '../../model/model.ts';
import type { ApplyMethod, ManifestList } from '../../model/objects.ts';
import { memoize, once } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import { createAddressBook } from '../gitops/addresses.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { createGitOpsModel, declare, formatObjectAddress, toManifests } from '../gitops/model.ts';
import { createFileSearch } from '../gitops/search.ts';
import type { RootedTree } from './entry-points.ts';
import { listSources } from './objects.ts';
import { compareWaves, type Position } from './order.ts';
import { readProjectLimits } from './projects.ts';
import { listTerraformFiles } from './terraform.ts';
import { tool, type ApplicationNode } from './tree.ts';

const applyMethod: ApplyMethod = {
  name: 'Argo CD',
  recreatesOnApiVersionChange: false,
  retries: true,
  unknownFields: 'pruned',
  needsKindToPlan: false,
  appliesOverExisting: true,
};

const CREATES_NAMESPACE = /kind *: *["']?Namespace\b|create_?namespace *[=:] *["']?true|kubernetes_namespace/i;
const findNamespaceFiles = createFileSearch(CREATES_NAMESPACE);

/** Whether a YAML or Terraform file both creates a namespace and has this name. */
function mayCreateNamespace({ snapshot }: UnitFiles, name: string): boolean {
  return [...findNamespaceFiles(snapshot), ...listTerraformFiles(snapshot.store)].some((path) => {
    const file = snapshot.readText(path);
    return 'text' in file && file.text.includes(name) && CREATES_NAMESPACE.test(file.text);
  });
}

export function createArgoModel(trees: readonly RootedTree[], files: UnitFiles): Model {
  const nodes = trees.flatMap(({ tree }) => tree.applications);
  const releases = new Map(nodes.map((node) => [node, node.releases.flatMap((read) => read())]));
  const positions = new Map<string, Position>();
  for (const [{ applied, parent }, installs] of releases) {
    for (const { address } of installs) positions.set(address, { document: applied, parent });
  }

  // An Application's own object shares the address of its release, so that a finding on either can edit both.
  const addresses = new Map(
    nodes.flatMap(({ applied, declaration }) =>
      applied.kind === 'Application' ? [[applied, declaration.address]] : [],
    ),
  );
  const claimAddress = createAddressBook();
  function readObject(
    document: ObjectDocument,
    target: ApplicationNode['target'],
    parent?: ApplicationNode,
  ): ManifestList {
    const written = [parent?.declaration.address ?? 'manifest', formatObjectAddress(document)].join('/');
    const address = addresses.get(document) ?? claimAddress(written);
    positions.set(address, { document, parent });
    const conditional = document.conditional || parent?.declaration.conditional;
    const namespace = fieldAt(parent?.document.body, 'spec', 'destination', 'namespace');
    return toManifests(document, declare({ ...document, conditional }, { tool, address }), {
      applyMethod,
      target,
      namespace,
    });
  }
  const objects = once(
    () => new Map(nodes.map((node) => [node, node.objects.map((each) => readObject(each, node.target, node))])),
  );
  const listUnread = ({ isPartial, declaration: { address, at }, target }: ApplicationNode): ManifestList => ({
    items: [],
    unread: isPartial ? [{ address, at, target, reason: 'some of its sources cannot be read' }] : [],
  });
  const manifests = once(() => [
    ...trees.flatMap(({ objects: own, tree }) => own.map((each) => readObject(each, tree.ownCluster))),
    ...[...objects().values()].flat(),
    ...nodes.map(listUnread),
  ]);
  const compare = (...parts: readonly { readonly address: string }[]): number => {
    manifests();
    const [waiter, awaited] = parts.map(({ address }) => positions.get(address));
    return waiter && awaited ? compareWaves(waiter, awaited) : NaN;
  };
  const model = createGitOpsModel({
    tool,
    files,
    installs: [...releases.values()].flat(),
    manifests,
    releaseApplyMethod: applyMethod,
    retriesFailures: true,
    unread: trees.flatMap(({ entry, tree }) => (entry.guessed ? [] : tree.unread)),
    waitsFor: (waiter, awaited) => compare(waiter, awaited) > 0,
    mayWaitFor: (waiter, awaited) => !(compare(waiter, awaited) < 0),
  });

  const findProject = memoize((name: string | undefined) =>
    name ? readProjectLimits(name, trees[0]?.entry.folder ?? '.', files) : undefined,
  );
  const projects = new Map(nodes.map((node) => [node, findProject(textAt(node.document.body, 'spec', 'project'))]));

  function toApplication(node: ApplicationNode): Application {
    const { document, applied, declaration, target } = node;
    const namespace = fieldAt(document.body, 'spec', 'destination', 'namespace');
    return {
      ...declaration,
      target,
      namespace,
      syncOptions: fieldAt(document.body, 'spec', 'syncPolicy', 'syncOptions'),
      repositories: listSources(fieldAt(document.body, 'spec')).flatMap((source) => fieldAt(source, 'repoURL') ?? []),
      project: projects.get(node),
      isGenerated: applied.kind !== 'Application',
      releases: releases.get(node) ?? [],
      objects: () => (objects().get(node) ?? []).flatMap(({ items }) => items),
      manifest: () => model.manifests().items.find(({ body }) => body === applied.body),
      mayNamespaceExist() {
        const name = textOf(namespace);
        const own = textOf(fieldAt(applied.body, 'metadata', 'namespace')) ?? 'argocd';
        return name === undefined || name === own || node.isPartial === true || mayCreateNamespace(files, name);
      },
    };
  }
  const hasReferencesOfRoot = trees.some(({ entry }) => entry.terraform);
  return { ...model, hasReferencesOfRoot, applications: once(() => nodes.map(toApplication)) };
}
