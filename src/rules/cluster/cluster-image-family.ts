import { readClusterVersion } from '../../analysis/upgrades/kubernetes-versions.ts';
import {
  findImageFamily,
  hasImagesFor,
  listNodeImages,
  locateImageMinor,
  type NodeImage,
} from '../../analysis/upgrades/nodes.ts';
import type { ImageFamily } from '../../catalog/eks-versions.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster, ImageLookup } from '../../model/cluster.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import { joinSentences } from '../../text/prose.ts';
import { findBaseCluster, findFormerVersion, placeAgainstCluster } from '../common/cluster-change.ts';
import type { Rule, RuleContext } from '../rule.ts';

export const clusterImageFamily: Rule = {
  id: 'cluster-image-family',
  summary: "EKS has no images of the nodes' family for their Kubernetes version",
  *check(context) {
    for (const cluster of context.model.clusters()) {
      if (!cluster.definition || isOffByDefault(cluster.definition)) continue;
      for (const image of listNodeImages(cluster, context.model)) yield* checkImage(image, cluster, context);
    }
    for (const lookup of context.model.imageLookups?.() ?? []) yield* checkLookup(lookup, context);
  },
};

const describeGap = ({ label }: ImageFamily, kubernetes: string): string =>
  `EKS has no ${label} image for Kubernetes ${kubernetes}`;

function* checkImage(image: NodeImage, cluster: Cluster, context: RuleContext): Iterable<Problem> {
  const { owner, key, family, value, version, guessed } = image;
  const wanted = version.kind === 'pinned' ? version : readClusterVersion(cluster);
  if (!wanted || version.kind === 'unknown' || isOffByDefault(owner) || hasImagesFor(family, wanted.version)) return;
  // A group without a version keeps the one that it was created with, so only a new group needs the cluster's.
  const isUnmanaged = version.kind === 'unmanaged';
  const existed = findBaseCluster(cluster, context)
    ?.compute()
    .nodeGroups.some(({ address }) => address === owner.address);
  const mayKeepOldVersion = isUnmanaged && (existed || !context.base);
  const span = value.origin ?? owner.at;
  const outcome =
    key === undefined ? 'the node group cannot be created or upgraded' : 'the node class will launch no node';
  yield {
    address: owner.address,
    subject: key === undefined ? 'family' : `${key} family`,
    ...(version.kind === 'pinned' ? { span } : placeAgainstCluster(span, cluster, context)),
    certain: !mayKeepOldVersion && !guessed && !owner.conditional && !value.assumed && !wanted.value.assumed,
    title: describeGap(family, wanted.version),
    detail: joinSentences(
      !value.origin && `This version of the module defaults to ${family.label}.`,
      `Its images end with ${family.newest}, so ${outcome}.`,
      mayKeepOldVersion && 'A group that exists stays on its old version.',
      family.advice,
    ),
  };
}

function* checkLookup(lookup: ImageLookup, context: RuleContext): Iterable<Problem> {
  const { address, at, name, conditional } = lookup;
  const family = findImageFamily(name);
  const kubernetes = locateImageMinor(name)?.minor;
  if (!family || kubernetes === undefined || isOffByDefault(lookup) || hasImagesFor(family, kubernetes)) return;
  const upgraded = context.model
    .clusters()
    .find((each) => readClusterVersion(each)?.version === kubernetes && findFormerVersion(each, context));
  const span = name.origin ?? at;
  yield {
    address,
    subject: 'lookup',
    ...(upgraded ? placeAgainstCluster(span, upgraded, context) : { span }),
    certain: !conditional && !name.assumed,
    title: describeGap(family, kubernetes),
    detail: joinSentences(
      `Its images end with ${family.newest}, so this lookup will find none and the plan will fail.`,
      family.advice,
    ),
  };
}
