import { compareVersions } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Install } from '../../model/install.ts';
import type { Network, Subnets } from '../../model/infrastructure.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { string } from '../../value/access.ts';
import { formatObjectLabel } from '../common/wording.ts';
import { findControllerVersion } from '../iam/role-uses.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { listLoadBalancers } from './load-balancers.ts';
import { addTag, findWrittenTag, mayHaveKey, mayHaveTag, SUBNET_ROLE_TAGS, type Scheme } from './tags.ts';

const { 'internet-facing': PUBLIC_TAG, internal: INTERNAL_TAG } = SUBNET_ROLE_TAGS;

export const discoverySubnetTags: Rule = {
  id: 'discovery-subnet-tags',
  summary: 'Subnets lack the tag by which load balancers are placed, or have the wrong one',
  *check(context) {
    yield* (context.model.networks?.() ?? []).flatMap(checkSwappedTags);
    yield* context.model.installs.flatMap((install) => checkController(install, context));
  },
};

/** These are mistakes whichever controller reads the tags, so no cluster need be in view. */
function checkSwappedTags({ address, at, subnets }: Network): Problem[] {
  const find = (isPublic: boolean, key: string) =>
    subnets.flatMap((each) => (each.isPublic === isPublic && findWrittenTag(each.tags, key)) || [])[0];
  // In a VPC with only one kind of subnet, both kinds of load balancer have to share it.
  if (![true, false].every((isPublic) => subnets.some((each) => each.isPublic === isPublic))) return [];
  const onPrivate = find(false, PUBLIC_TAG);
  const onPublic = subnets.some(({ tags }) => mayHaveKey(tags, PUBLIC_TAG)) ? undefined : find(true, INTERNAL_TAG);
  const tag = onPrivate ?? onPublic;
  if (!tag) return [];
  return [
    {
      address,
      subject: onPrivate ? 'private' : 'public',
      certain: false,
      span: tag.key.origin ?? at,
      title: onPrivate
        ? 'Private subnets are tagged for internet-facing load balancers'
        : 'The public subnets are tagged only for internal load balancers',
      detail: onPrivate
        ? `A load balancer that lands in them cannot be reached from the internet. Give ${code(PUBLIC_TAG)} only to public subnets, and ${code(INTERNAL_TAG)} to private ones.`
        : `No subnet has ${code(PUBLIC_TAG)}, so a controller that goes by tags cannot place an internet-facing load balancer, and may put internal ones here. Use that key for the public subnets.`,
      noFix: 'A controller may move existing load balancers to other subnets when the tags change.',
    },
  ];
}

/** The controller takes only these two values. */
const mayServe = ({ tags }: Subnets, scheme: Scheme): boolean =>
  ['1', ''].some((value) => mayHaveTag(tags, string(SUBNET_ROLE_TAGS[scheme]), string(value)));

function checkController(install: Install, { model, otherUnits }: RuleContext): Problem[] {
  const { name = '', loadBalancers, ingressTargets } = findPublishedProfile(install) ?? {};
  if (!loadBalancers || !ingressTargets) return [];
  const version = findControllerVersion(install, name);
  if (!version || compareVersions(version.number, loadBalancers.needsSubnetTagsBefore) >= 0) return [];
  const infrastructure = model.infrastructure?.(install.target().cluster, otherUnits);
  const network = infrastructure?.network();
  if (!infrastructure || !network || checkSwappedTags(network).length > 0) return [];
  const isServed = (scheme: Scheme): boolean => network.subnets.some((each) => mayServe(each, scheme));
  if (isServed('internal') && isServed('internet-facing')) return [];
  const unserved = listLoadBalancers(install, { ...ingressTargets, ...loadBalancers }, model).filter(
    ({ scheme }) => !isServed(scheme),
  );
  if (unserved.length === 0 || infrastructure.mayBeTaggedElsewhere()) return [];
  return Array.from(
    groupBy(unserved, ({ scheme }) => scheme),
    ([scheme, [{ object }]]): Problem => {
      const key = SUBNET_ROLE_TAGS[scheme];
      const kind = scheme === 'internal' ? 'private' : 'public';
      const [fitting, another] = network.subnets.filter(({ isPublic }) => isPublic === (kind === 'public'));
      const site = another || !model.definesClusters ? undefined : fitting?.tagSite;
      return {
        address: install.address,
        subject: scheme,
        // Somebody may have added subnets by hand.
        certain: false,
        span: fitting?.at ?? network.at,
        title: `No subnet is tagged for an ${scheme} load balancer`,
        detail: `Controller ${version.number} finds subnets only by the tag ${code(`${key} = 1`)}, so it will build no load balancer for the ${formatObjectLabel(object)}. Tag the ${kind} subnets, or upgrade it to ${loadBalancers.needsSubnetTagsBefore} or later.`,
        related: [
          { message: 'This needs the load balancer', span: object.at },
          { message: 'The controller is installed here', span: install.at },
        ],
        intent: site && {
          title: `Tag the ${kind} subnets`,
          effect: `The controller builds the ${scheme} load balancers that Ingresses and Services ask for, in these subnets.`,
          steps: [addTag(site, key, '1')],
        },
      };
    },
  );
}
