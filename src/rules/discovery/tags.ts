import type { FixStep } from '../../findings/intent.ts';
import type { Tag, Tags, TagSite } from '../../model/infrastructure.ts';
import { string, textOf } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';

/** The tags by which every AWS load balancer controller, the one in Kubernetes too, picks subnets. */
export const SUBNET_ROLE_TAGS = {
  'internet-facing': 'kubernetes.io/role/elb',
  internal: 'kubernetes.io/role/internal-elb',
} as const;

export type Scheme = keyof typeof SUBNET_ROLE_TAGS;

export const mayHaveTag = (tags: Tags, key: Value, value?: Value): boolean =>
  tags.some((tag) => mayMatch(key, tag.key) && (!value || mayMatch(value, tag.value, { wildcards: true })));

export const mayHaveKey = (tags: Tags, key: string): boolean => mayHaveTag(tags, string(key));

export const findWrittenTag = (tags: Tags, key: string): Tag | undefined =>
  tags.find((tag) => textOf(tag.key) === key && !tag.value.conditional);

export const addTag = ({ span, input }: TagSite, key: string, value: string): FixStep =>
  input === undefined
    ? { kind: 'set-attribute', block: span, name: key, value: { data: value } }
    : { kind: 'set-attribute', block: span, name: input, value: { data: { [key]: value } } };
