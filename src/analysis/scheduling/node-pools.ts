// The node pools of Karpenter and of Auto Mode, read from the objects that declare them.
import { findProfile } from '../../catalog/find-profile.ts';
import { DEFAULT_HOP_LIMITS, NODE_CLASS_KINDS, POOL_API_GROUP, POOL_LAYOUTS } from '../../catalog/node-pool-api.ts';
import { GITOPS_KINDS } from '../../catalog/unprofiled.ts';
import { mayBeSameCluster, type Cluster, type NodePool, type Taint } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { memoizeForUnit, memoizeWeak } from '../../util/memoize.ts';
import { fromPlain, mapFromEntries, string, textOf } from '../../value/access.ts';
import { listItems, type Listing } from '../../value/collections.ts';
import { fieldAt } from '../../value/fields.ts';
import { flatText, mayMatch } from '../../value/matching.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { findInstalls } from '../objects/inventory.ts';
import { toMetadataAccess } from './instance-metadata.ts';

/** Auto Mode fixes the hop limit at 1. */
const AUTO_MODE_METADATA = { hopLimit: fromPlain(1), reachable: false };
const BLOCKING_EFFECTS = ['NoSchedule', 'NoExecute'] as const;

const listManifests = (model: Model, cluster: Cluster): Manifest[] =>
  model.manifests().items.filter(({ target }) => mayBeSameCluster(target().cluster, cluster));

function readTaints(list: Value | undefined, at: Span): Listing<Taint> {
  const listing = listItems(list);
  const items = listing.items.map((taint) => ({
    at: taint.origin ?? at,
    conditional: taint.conditional === true,
    key: fieldAt(taint, 'key'),
    value: fieldAt(taint, 'value'),
    effect: BLOCKING_EFFECTS.find((effect) => effect === textOf(fieldAt(taint, 'effect'))),
  }));
  return { ...listing, items };
}

function findNodeClass(reference: Value | undefined, manifests: readonly Manifest[]): Manifest | undefined {
  const name = fieldAt(reference, 'name');
  const [only, ...others] = manifests.filter(
    (each) => NODE_CLASS_KINDS.includes(each.kind) && name && mayMatch(each.name, name),
  );
  return others.length === 0 ? only : undefined;
}

function readMetadataAccess({ apiVersion, body }: Manifest): NodePool['metadata'] {
  const option = (name: string): Value | undefined => fieldAt(body, 'spec', 'metadataOptions', name);
  // A node template can name a launch template, which then decides.
  if (fieldAt(body, 'spec', 'launchTemplate')) return {};
  const defaultLimit = DEFAULT_HOP_LIMITS.get(textOf(apiVersion));
  return toMetadataAccess({
    hopLimit: option('httpPutResponseHopLimit') ?? (defaultLimit === undefined ? undefined : fromPlain(defaultLimit)),
    endpoint: option('httpEndpoint'),
    tokens: option('httpTokens') ?? string('required'),
  });
}

/** User data can give the kubelet labels of its own. */
function mayAddLabels(nodeClass: Manifest | undefined): boolean {
  const userData = fieldAt(nodeClass?.body, 'spec', 'userData');
  return !nodeClass || (userData !== undefined && (userData.kind !== 'string' || /label/i.test(flatText(userData))));
}

function readLabels(labels: Value | undefined, isOpen: boolean): MapValue {
  if (labels?.kind === 'map') return { ...labels, open: labels.open === true || isOpen };
  return { ...mapFromEntries([]), open: labels !== undefined || isOpen };
}

function readPool(manifest: Manifest, manifests: readonly Manifest[]): NodePool[] {
  const { kind, name, at, body } = manifest;
  const layout = POOL_LAYOUTS.get(kind);
  if (!layout || (readApiGroup(manifest) ?? POOL_API_GROUP) !== POOL_API_GROUP) return [];
  const node = fieldAt(body, ...layout.node);
  const reference = fieldAt(node, layout.classField);
  const isAutoMode = textOf(fieldAt(reference, 'group')) === 'eks.amazonaws.com';
  const nodeClass = isAutoMode ? undefined : findNodeClass(reference, manifests);
  return [
    {
      kind: isAutoMode ? 'auto-mode' : 'karpenter',
      name,
      at,
      labels: readLabels(fieldAt(body, ...layout.labels), !isAutoMode && mayAddLabels(nodeClass)),
      requirements: listItems(fieldAt(node, 'requirements')),
      // `startupTaints` are left out, since an agent removes them.
      taints: readTaints(fieldAt(node, 'taints'), at),
      metadata: isAutoMode ? AUTO_MODE_METADATA : nodeClass ? readMetadataAccess(nodeClass) : {},
      nodeClassAt: nodeClass?.at,
    },
  ];
}

/** `general-purpose` takes any pod, and `system` only those that tolerate `CriticalAddonsOnly`. */
function listBuiltInPools(cluster: Cluster): NodePool[] {
  const { definition } = cluster;
  if (!definition || !cluster.compute().autoMode) return [];
  return listItems(definition.autoModePools).items.map((name) => {
    const at = name.origin ?? definition.at;
    const isSystem = textOf(name) === 'system' && !name.assumed;
    return {
      kind: 'auto-mode',
      name,
      at,
      labels: mapFromEntries([]),
      requirements: listItems(undefined),
      taints: readTaints(fromPlain(isSystem ? [{ key: 'CriticalAddonsOnly', effect: 'NoSchedule' }] : []), at),
      metadata: AUTO_MODE_METADATA,
    };
  });
}

/** The catalog's charts make no pools but those in their values. An unknown chart or a GitOps controller may. */
function mayCreatePools(install: Install): boolean {
  if (install.kind !== 'helm') return false;
  const mayHaveObjectsInValues = install.values.gaps.length > 0 && findProfile(install)?.launchesNodes === true;
  return !install.chart?.chart || mayHaveObjectsInValues || findProfile(install)?.createsNamespaces === true;
}

function explainHiddenPools(model: Model, cluster: Cluster): string | undefined {
  const { unseen } = model;
  const { karpenter, hidden } = cluster.compute();
  const builtIn = listItems(cluster.definition?.autoModePools);
  if (hidden[0] !== undefined) return hidden[0];
  if (builtIn.hidden || builtIn.assumed) return "Auto Mode's built-in node pools are not known";
  const declared = listNodePools(model, cluster).length - listBuiltInPools(cluster).length;
  if (declared === 0 && (karpenter || builtIn.items.length === 0)) return 'no node pool is declared here';
  const [creator] = [
    ...model.manifests().unread.filter(({ target }) => mayBeSameCluster(target().cluster, cluster)),
    ...findInstalls(model, cluster).filter(mayCreatePools),
    ...listManifests(model, cluster).filter(({ kind }) => GITOPS_KINDS.has(kind)),
    ...unseen.scripts(),
  ];
  if (creator) return `${code(creator.address)} may create node pools`;
  const mayBeElsewhere =
    unseen.mayAddTo(cluster) ||
    unseen.hasPartOffByDefault('release', 'manifest') ||
    [...POOL_LAYOUTS.keys()].some((kind) => unseen.mayBeDeclaredElsewhere(kind, `${POOL_API_GROUP}/v1`));
  return mayBeElsewhere ? 'more node pools may be declared elsewhere' : undefined;
}

const cachedPools = memoizeForUnit((model: Model) =>
  memoizeWeak((cluster: Cluster): readonly NodePool[] => {
    const { karpenter, autoMode } = cluster.compute();
    if (!karpenter && !autoMode) return [];
    const manifests = listManifests(model, cluster);
    return [...listBuiltInPools(cluster), ...manifests.flatMap((manifest) => readPool(manifest, manifests))];
  }),
);

/** The pools in view, with those that may not exist. */
export const listNodePools = (model: Model, cluster: Cluster): readonly NodePool[] => cachedPools(model)(cluster);

const cachedExplanation = memoizeWeak((model: Model) =>
  memoizeWeak((cluster: Cluster) => ({ reason: explainHiddenPools(model, cluster) })),
);

/**
 * Why a cluster with Karpenter or Auto Mode may have nodes besides its groups and listed pools, as a whole clause. This
 * can search the whole repository, so ask only once there is something to report.
 */
export const explainUnseenPools = (model: Model, cluster: Cluster): string | undefined =>
  cachedExplanation(model)(cluster).reason;
