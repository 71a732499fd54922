// The model of a unit that installs into a cluster which is defined elsewhere.
import { posix } from 'node:path';
import { joinManifestLists, readManifests } from '../../analysis/objects/read-manifests.ts';
import { listReleaseManifests } from '../../analysis/objects/release-manifests.ts';
import type { BrokenReference } from '../../model/broken-reference.ts';
import type { ClusterTarget, Compute } from '../../model/cluster.ts';
import { toAddress, type Declaration, type Tool } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { ApplyMethod, Manifest, ManifestList } from '../../model/objects.ts';
import { groupBy } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { fieldAt } from '../../value/fields.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { createPartialModel } from '../partial-model.ts';
import type { ObjectDocument, UnreadText } from './documents.ts';
import type { UnitFiles } from './files.ts';

const UNSEEN_COMPUTE: Compute = {
  nodeGroups: [],
  fargateProfiles: [],
  autoMode: false,
  hidden: ['the cluster is defined elsewhere'],
  isFullyKnown: false,
};

/** Make one for each cluster of a unit: rules compare clusters by identity. */
export function createClusterTarget(name?: Value): () => ClusterTarget {
  const target = { cluster: { name, compute: () => UNSEEN_COMPUTE }, guessed: false };
  return () => target;
}

/** `HelmRelease/flux-system/karpenter`, or `Namespace/karpenter` for an object without a namespace. */
export function formatObjectAddress({ kind, body }: Pick<ObjectDocument, 'kind' | 'body'>): string {
  const names = ['namespace', 'name'].flatMap((field) => fieldAt(body, 'metadata', field) ?? []);
  return [kind, ...names.map((name) => describeValue(name))].join('/');
}

export interface DeclarationOptions {
  readonly tool: Tool;
  /** It must be unique in its unit. */
  readonly address: string;
  readonly dependencies?: () => readonly string[];
}

export function declare(
  { span, at, conditional = false }: Pick<ObjectDocument, 'span' | 'at' | 'conditional'>,
  { tool, address: text, dependencies = () => [] }: DeclarationOptions,
): Declaration {
  const address = toAddress(text);
  const folder = posix.dirname(span.file);
  const block = { tool, address, span, scope: { folder, address: '' }, isIndirect: false };
  return { address, block, at, conditional, assumed: false, dependencies };
}

/** `namespace` is the one that the tool gives to an object that names none. */
export const toManifests = (
  { body }: ObjectDocument,
  declaration: Declaration,
  how: Pick<Manifest, 'applyMethod' | 'target' | 'namespace'>,
): ManifestList => readManifests({ ...declaration, ...how, isConverted: false }, [body]);

export interface GitOpsParts {
  readonly tool: Tool;
  readonly files: UnitFiles;
  readonly installs: readonly HelmInstall[];
  /** The objects that the unit applies itself. Those in the releases' values and local charts are added. */
  readonly manifests: () => readonly ManifestList[];
  /** How the objects of a release are applied, if not as Helm applies them. */
  readonly releaseApplyMethod?: ApplyMethod;
  readonly retriesFailures?: boolean;
  /** Give it if the tool builds from Git, so that no script can write a missing file first. */
  readonly unread?: readonly UnreadText[];
  /** The references to objects. Those to folders are taken from `unread`. */
  readonly brokenReferences?: Model['brokenReferences'];
  /** By default it follows the `dependencies` of the installs and the manifests. */
  readonly waitsFor?: Model['waitsFor'];
  /** False only when all that orders the two is in view. By default any order is possible. */
  readonly mayWaitFor?: Model['mayWaitFor'];
}

function toBrokenPath({ missingFolder }: UnreadText): BrokenReference[] {
  const path = nonSensitiveText(missingFolder);
  return path && missingFolder?.origin ? [{ to: 'folder', path, at: missingFolder.origin }] : [];
}

export function createGitOpsModel(parts: GitOpsParts): Model {
  const { tool, files, installs, retriesFailures, mayWaitFor = () => true } = parts;
  const readFile = (path: string): string | undefined => {
    const file = files.read(path);
    return 'text' in file ? file.text : undefined;
  };
  const manifests = once(() =>
    joinManifestLists([
      ...parts.manifests(),
      ...installs.map((install) => listReleaseManifests(install, readFile, parts.releaseApplyMethod)),
    ]),
  );
  const byAddress = once(() =>
    groupBy<Declaration, string>([...installs, ...manifests().items], (part) => part.address),
  );

  function waitsFor(waiter: Declaration, awaited: { readonly address: string }): boolean {
    const reached = new Set(waiter.dependencies());
    for (const address of reached) {
      for (const next of byAddress().get(address)?.[0].dependencies() ?? []) reached.add(next);
    }
    return reached.has(awaited.address);
  }
  return createPartialModel({
    tool,
    installs,
    manifests,
    retriesFailures,
    missingResources: () =>
      (parts.unread ?? []).flatMap(({ missingFile: path, span }) => (path === undefined ? [] : [{ path, at: span }])),
    brokenReferences: () => [...(parts.unread ?? []).flatMap(toBrokenPath), ...(parts.brokenReferences?.() ?? [])],
    findBlock: (address) => byAddress().get(address)?.[0].block,
    waitsFor: parts.waitsFor ?? waitsFor,
    mayWaitFor: (waiter, awaited) => mayWaitFor(waiter, awaited) || waitsFor(waiter, awaited),
  });
}
