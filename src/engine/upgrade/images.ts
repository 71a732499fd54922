// What an upgrade asks of the machine images that node groups and node classes are tied to.
import { kubernetesMinor } from '../../analysis/upgrades/kubernetes-versions.ts';
import {
  findImageFamily,
  hasImagesFor,
  isMadeFromClusterVersion,
  listNodeImages,
  listPinnedClassImages,
  locateImageMinor,
} from '../../analysis/upgrades/nodes.ts';
import { isImageOlderThanMinor, type ImageFamily } from '../../catalog/eks-versions.ts';
import type { PinnedImage } from '../../catalog/profile.ts';
import type { ImageLookup } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Manifest } from '../../model/objects.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { ClusterContents } from './inventory.ts';
import { findCrdOwner } from './objects.ts';
import type { NodesPart } from './parts.ts';
import type { Position, Task } from './task.ts';
import type { UncheckedPart } from './types.ts';

/** An Amazon Linux release starts with the kubelet's version. Bottlerocket's start with its own, and have no date. */
const DATED_RELEASE = /^(1\.\d+)\.\d+-\d{8}$/;

const describeEnd = ({ label, newest, advice }: ImageFamily): string =>
  joinSentences(`EKS publishes no ${label} images after ${newest}.`, advice);

const listLookups = ({ unit }: Pick<NodesPart, 'unit'>): readonly ImageLookup[] => unit.model().imageLookups?.() ?? [];

const findReleaseLookup = (part: NodesPart): ImageLookup | undefined =>
  listLookups(part).find(({ address }) => address === part.declared.image.release?.reference?.address);

/** A lookup that names a minor of its own must move in the same apply as the group that takes its release from it. */
function planReleaseLookup(part: NodesPart, minor: string, bundle: string): Task[] {
  const lookup = findReleaseLookup(part);
  const named = lookup && locateImageMinor(lookup.name);
  if (!named || kubernetesMinor(named.minor) >= kubernetesMinor(minor)) return [];
  const { name: old, at } = lookup;
  const movedText = (part.version ?? part.cluster.definition?.version)?.origin;
  if (old.kind === 'string' && old.pieces?.some(({ origin }) => isSpanWithin(origin, movedText))) return [];
  return [
    {
      part,
      bundle,
      title: `Look up the image release of the node group ${code(part.name)} for ${minor}`,
      why: `The lookup asks for Kubernetes ${named.minor}, and EKS refuses a release of another minor than the group's.`,
      span: old.origin ?? at,
      edit: {
        effect: 'The group gets the release that the lookup finds.',
        steps: [{ kind: 'replace-text', old, start: named.start, end: named.end, text: minor }],
      },
    },
  ];
}

/** Which releases exist is known only to AWS, so a person must choose one. */
export function planImageRelease(part: NodesPart, minor: string, bundle: string): Task[] {
  const { release } = part.declared.image;
  const [text = '', pinned] = DATED_RELEASE.exec(nonSensitiveText(release) ?? '') ?? [];
  if (pinned === undefined) return planReleaseLookup(part, minor, bundle);
  if (kubernetesMinor(pinned) >= kubernetesMinor(minor)) return [];
  return [
    {
      part,
      bundle,
      title: `Pin the node group ${code(part.name)} to an image release for ${minor}`,
      why: `It is pinned to ${code(text)}, and EKS refuses a release of another minor than the group's. Change the release and the version in one apply.`,
      span: release?.origin ?? part.declared.at,
    },
  ];
}

const nameClass = ({ name, address }: Manifest): string => code(nonSensitiveText(name) ?? address);

/** The node groups and node classes whose family has no images for a minor. */
export function planImageFamilies({ contents }: Position, minor: string): Task[] {
  const images = contents.members.flatMap(({ unit, cluster }) => listNodeImages(cluster, unit.model()));
  // A GitOps unit that is linked to the cluster sees its node groups too.
  return Array.from(groupBy(images, ({ owner }) => owner).values(), ([first]) => first)
    .filter(({ owner, family }) => !isOffByDefault(owner) && !hasImagesFor(family, minor))
    .map(({ owner, family, value }) => {
      const group = contents.nodes.find(({ declared }) => declared === owner);
      const nodeClass = contents.objects.find(({ manifest }) => manifest === owner)?.manifest;
      const name = group?.name ?? nonSensitiveText(nodeClass?.name) ?? owner.address;
      return {
        part: group ?? (nodeClass && findCrdOwner(contents, nodeClass)) ?? contents.controlPlane,
        title: `Move the ${group ? 'node group' : 'node class'} ${code(name)} off ${family.label}`,
        why: describeEnd(family),
        span: value.origin ?? owner.at,
      };
    });
}

const listPinnedClasses = ({ objects }: ClusterContents): { owner: Manifest; images: PinnedImage[] }[] =>
  objects
    .map(({ manifest: owner }) => ({ owner, images: listPinnedClassImages(owner) }))
    .filter(({ owner, images }) => images.length > 0 && !isOffByDefault(owner));

/** A class launches nodes as long as one of its terms finds an image, so it needs a step only if all have a fault. */
function planClasses(
  contents: ClusterContents,
  minor: string,
  explainFault: (image: PinnedImage) => string | undefined,
): Task[] {
  return listPinnedClasses(contents).flatMap(({ owner, images }) => {
    const [why, ...others] = images.map(explainFault);
    if (why === undefined || others.includes(undefined)) return [];
    const part = findCrdOwner(contents, owner) ?? contents.controlPlane;
    const title = `Give the node class ${nameClass(owner)} images for ${minor}`;
    return [{ part, title, why, span: images[0]?.value.origin ?? owner.at }];
  });
}

/** The classes that would look for an image of the next minor, and find none. */
export const prepareClassImages = ({ contents }: Position, next: string): Task[] =>
  planClasses(contents, next, ({ value, kind }) => {
    if (kind !== 'alias' && !isMadeFromClusterVersion(value, contents.controlPlane.cluster)) return undefined;
    const family = kind === 'published' ? findImageFamily(value) : undefined;
    if (family && !hasImagesFor(family, next)) return describeEnd(family);
    const date = /[@-]v(20\d{6})\b/.exec(nonSensitiveText(value) ?? '')?.[1];
    return date !== undefined && isImageOlderThanMinor(date, next)
      ? `It is pinned to the release ${code(`v${date}`)}, which is older than Kubernetes ${next} on EKS, so it would find no image and launch no node.`
      : undefined;
  });

/** The classes that name the images of an earlier minor than the control plane's. */
export const followClassImages = ({ contents, minor }: Position): Task[] =>
  planClasses(contents, minor, ({ value, kind }) => {
    const named = kind === 'alias' ? undefined : locateImageMinor(value)?.minor;
    const isBehind = named !== undefined && kubernetesMinor(named) < kubernetesMinor(minor);
    if (!isBehind || isMadeFromClusterVersion(value, contents.controlPlane.cluster)) return undefined;
    const family = findImageFamily(value);
    return joinSentences(
      `It selects images for ${named}, so its nodes stay on that kubelet.`,
      family && !hasImagesFor(family, minor) && describeEnd(family),
    );
  });

/** The images that are pinned in a way which does not show the minors that they are for. */
export function listImageDoubts(contents: ClusterContents): UncheckedPart[] {
  const { controlPlane, nodes } = contents;
  const classes = listPinnedClasses(contents)
    .filter(({ images }) => images.some(({ value }) => !locateImageMinor(value)))
    .map(({ owner }) => ({
      address: owner.address,
      reason: `The node class ${nameClass(owner)} selects fixed images. Before each control plane stage, make sure that it will find some for the new minor.`,
    }));
  const groups = nodes
    .filter((part) => {
      const { release, isCustom } = part.declared.image;
      const isJudged = DATED_RELEASE.test(nonSensitiveText(release) ?? '') || findReleaseLookup(part);
      return release && nonSensitiveText(release) !== '' && !isJudged && !isCustom && !isOffByDefault(part.declared);
    })
    .map(({ declared: { address } }) => ({
      address,
      reason:
        'It is pinned to an image release. Before each upgrade of it, make sure that the release has the new minor.',
    }));
  const moved = new Set(nodes.map((part) => findReleaseLookup(part)?.address));
  const lookups = listLookups(controlPlane).flatMap((lookup) => {
    const { address, name } = lookup;
    const named = locateImageMinor(name)?.minor;
    const follows = moved.has(address) || isMadeFromClusterVersion(name, controlPlane.cluster);
    if (named === undefined || follows || isOffByDefault(lookup)) return [];
    const reason = `It looks up an image for ${named}, whatever the cluster runs. If nodes use it, raise it after each control plane stage.`;
    return [{ address, reason }];
  });
  return [...classes, ...groups, ...lookups];
}
