// The Kubernetes version and the image family of a cluster's nodes, whether a node group or a node class launches them.
import { IMAGE_FAMILIES, type ImageFamily } from '../../catalog/eks-versions.ts';
import { PROFILES } from '../../catalog/find-profile.ts';
import type { NodeClasses, PinnedImage } from '../../catalog/profile.ts';
import type { Cluster, NodeGroup } from '../../model/cluster.ts';
import type { Declaration } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { isSpanWithin } from '../../text/span.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { kubernetesMinor, readKubernetesVersion, type ClusterVersion } from './kubernetes-versions.ts';

export type NodeVersion =
  /** The group takes the cluster's version, so it rolls in the same apply as the control plane. */
  | { readonly kind: 'follows-cluster' }
  | ({ readonly kind: 'pinned' } & ClusterVersion)
  /** Nothing sets it, so the group keeps the version that it was created with. */
  | { readonly kind: 'unmanaged' }
  /** It has an image of its own, or its version cannot be evaluated. */
  | { readonly kind: 'unknown' };

/** Whether the value is the cluster's version: the same text in the source, or an attribute of the cluster. */
export function isClusterVersion(value: Value, { definition }: Cluster): boolean {
  const origin = definition?.version?.origin;
  if (isSpanWithin(value.origin, origin)) return true;
  const { address, path } = value.reference ?? {};
  return address !== undefined && address === definition?.address && /^(?:cluster_)?version$/.test(path?.join() ?? '');
}

/** Whether the text is the cluster's version or has it as a part, so that it changes with it. */
export function isMadeFromClusterVersion(text: Value, cluster: Cluster): boolean {
  const pieces = ('pieces' in text && text.pieces) || [];
  const parts = pieces.map((piece): Value => ('hole' in piece ? piece.hole : { kind: 'null', origin: piece.origin }));
  return [text, ...parts].some((part) => isClusterVersion(part, cluster));
}

export function readNodeVersion({ image }: NodeGroup, cluster: Cluster): NodeVersion {
  if (image.isCustom) return { kind: 'unknown' };
  if (!image.version) return { kind: image.followsCluster ? 'follows-cluster' : 'unmanaged' };
  if (isClusterVersion(image.version, cluster)) return { kind: 'follows-cluster' };
  const pinned = readKubernetesVersion(image.version);
  return pinned ? { kind: 'pinned', ...pinned } : { kind: 'unknown' };
}

export interface NodeImage {
  /** The node group or the node class. */
  readonly owner: Declaration;
  /** Tells a node class from the other objects at its address. Undefined for a node group. */
  readonly key?: string;
  readonly family: ImageFamily;
  /** What names the family. It has no origin when it is a module's default. */
  readonly value: Value;
  readonly version: NodeVersion;
  /** The node class may be for another cluster. */
  readonly guessed: boolean;
}

export function findImageFamily(value: Value | undefined): ImageFamily | undefined {
  const text = nonSensitiveText(value);
  return text === undefined ? undefined : IMAGE_FAMILIES.find(({ pattern }) => pattern.test(text));
}

function listGroupImages(cluster: Cluster): NodeImage[] {
  return cluster.compute().nodeGroups.flatMap((owner) => {
    const value = owner.image.isCustom ? undefined : owner.image.type;
    const family = findImageFamily(value);
    return value && family ? [{ owner, family, value, version: readNodeVersion(owner, cluster), guessed: false }] : [];
  });
}

/** The name of an image, and of its SSM parameter, holds the Kubernetes version. */
export function locateImageMinor(name: Value): { minor: string; start: number; end: number } | undefined {
  const match = /(?<=[/-])1\.\d\d(?=[/*-])/.exec(nonSensitiveText(name) ?? '');
  return match ? { minor: match[0], start: match.index, end: match.index + match[0].length } : undefined;
}

const NODE_CLASSES = PROFILES.flatMap((profile) => profile.nodeClasses ?? []);

const findClassFacts = (object: Manifest): NodeClasses | undefined =>
  NODE_CLASSES.find(({ kinds, group }) => kinds.includes(object.kind) && group === readApiGroup(object));

/** Empty for an object that is no node class, and for a class that takes the latest images of a family. */
export const listPinnedClassImages = (object: Manifest): PinnedImage[] =>
  findClassFacts(object)?.listPinnedImages(object.body) ?? [];

function listClassImages(cluster: Cluster, model: Model): NodeImage[] {
  return model.manifests().items.flatMap((owner): NodeImage[] => {
    const facts = findClassFacts(owner);
    if (!facts || owner.target().cluster !== cluster) return [];
    const value = facts.findImageFamily(owner.body);
    const family = findImageFamily(value);
    const { guessed } = owner.target();
    const version = { kind: 'follows-cluster' } as const;
    return value && family ? [{ owner, key: owner.key, family, value, version, guessed }] : [];
  });
}

/** The published image families that the cluster's nodes use. Custom images, and a choice left to EKS, are not listed. */
export const listNodeImages = (cluster: Cluster, model: Model): NodeImage[] => [
  ...listGroupImages(cluster),
  ...listClassImages(cluster, model),
];

export const hasImagesFor = ({ newest }: ImageFamily, kubernetes: string): boolean =>
  newest === undefined || kubernetesMinor(kubernetes) <= kubernetesMinor(newest);
