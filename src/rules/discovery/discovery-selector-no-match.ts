import type { Problem } from '../../findings/finding.ts';
import type { Tag, Tags } from '../../model/infrastructure.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { describeValue } from '../../value/strings.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listNodeClasses, readSelectorTerms, type NodeClass } from './node-classes.ts';
import { mayHaveTag } from './tags.ts';

/** Modules and AWS set these by themselves, and the old `aws-ids` and `aws::ids` are not tags. */
const UNLISTED_KEY = /^(?:Name$|aws[:-]|eks:)|\*/;

export const discoverySelectorNoMatch: Rule = {
  id: 'discovery-selector-no-match',
  summary: 'No subnet or security group has the tags that a node class selects',
  *check(context) {
    for (const nodeClass of listNodeClasses(context)) {
      const { facts, infrastructure } = nodeClass;
      const subnets = infrastructure.network()?.subnets.map(({ tags }) => tags);
      if (subnets) yield* checkSelector(nodeClass, facts.subnets, "subnet of the cluster's VPC", subnets);
      // In a VPC that is made elsewhere, so may the security groups be.
      if (subnets)
        yield* checkSelector(nodeClass, facts.securityGroups, 'security group', [infrastructure.securityGroupTags()]);
    }
  },
};

const formatTag = ({ key, value }: Tag): string => code(`${describeValue(key)}: ${describeValue(value)}`);

function checkSelector(nodeClass: NodeClass, field: string, what: string, candidates: readonly Tags[]): Problem[] {
  const { manifest, infrastructure } = nodeClass;
  const terms = readSelectorTerms(nodeClass, field);
  const mayFit = (tags: Tags, { key, value }: Tag): boolean =>
    UNLISTED_KEY.test(textOf(key) ?? '') || mayHaveTag(tags, key, textOf(value) === '' ? undefined : value);
  const maySelect = (term: Tags | undefined): boolean =>
    !term || candidates.some((tags) => term.every((tag) => mayFit(tags, tag)));
  const [first] = terms;
  if (!first || terms.some(maySelect) || infrastructure.mayBeTaggedElsewhere()) return [];
  const other = candidates.flat().find(({ key }) => first.some((wanted) => textOf(wanted.key) === textOf(key)));
  return [
    {
      address: manifest.address,
      subject: `${manifest.key} ${field}`,
      // Somebody may have made or tagged one by hand.
      certain: false,
      span: first[0]?.key.origin ?? manifest.at,
      title: `No ${what} has the tags that the ${formatObjectLabel(manifest)} selects`,
      detail: `It asks for ${formatList(first.map(formatTag))}, so it will match nothing and no node will be launched. Tag the ones that the nodes should use, or correct the selector.`,
      related: other?.key.origin ? [{ message: `The tag here is ${formatTag(other)}`, span: other.key.origin }] : [],
    },
  ];
}
