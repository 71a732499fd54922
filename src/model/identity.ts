import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { Cluster, NodeRole } from './cluster.ts';
import type { Install } from './install.ts';
import type { Declaration, Presence } from './declaration.ts';
import type { Permissions, Policy } from './permissions.ts';
import { flatText } from '../value/matching.ts';
import { toPieces, joinPieces } from '../value/strings.ts';
import { inheritMarks, possibleValues } from '../value/access.ts';
import { unlessNull, type Listing } from '../value/collections.ts';

// In every list here, an unknown item stands for whatever cannot be seen of it.

export interface PolicyCondition {
  readonly at: Span;
  /** Such as `StringEquals`. */
  readonly test: Value;
  readonly key: Value;
  readonly values: readonly Value[];
  /** It may not be part of the statement. */
  readonly conditional?: boolean;
}

export interface Principal {
  /** `Federated`, `Service`, `AWS` or `*`. */
  readonly type: Value;
  readonly identifiers: readonly Value[];
}

export interface PolicyStatement {
  readonly at: Span;
  readonly effect: Value;
  readonly actions: readonly Value[];
  readonly principals: readonly Principal[];
  readonly conditions: readonly PolicyCondition[];
  /** It may not be part of the policy, or may have more conditions than these. */
  readonly mayNotApply?: boolean;
}

/** A role's trust policy. */
export interface TrustPolicy {
  readonly statements: readonly PolicyStatement[];
  /** It may have other statements. */
  readonly open: boolean;
  /** Which statements it has rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

/** A role that this configuration creates. */
export interface IamRole extends Presence {
  /** Of its resource, or of the module that makes it. */
  readonly address: string;
  readonly at: Span;
  /** Undefined when AWS or Terraform makes up the name, or part of it. */
  readonly name?: Value;
  readonly trust: TrustPolicy;
  permissions(): Permissions;
  /** The folder of the unit that creates it, if that is another unit. */
  readonly declaredIn?: string;
  /** Only its name ties it to the ARN that was looked up. */
  readonly isGuessed?: boolean;
}

/** An EKS Pod Identity association, however it is declared. */
export interface Association extends Presence {
  /** Of the resource, module call or add-on that declares it. */
  readonly address: string;
  /** Tells it from the others at that address. */
  readonly key: string;
  readonly at: Span;
  /** The resource, module call or add-on, for what it waits for. */
  readonly declaration: Declaration;
  readonly cluster: Cluster;
  readonly namespace: Value;
  readonly serviceAccount: Value;
  readonly roleArn: Value;
  readonly disablesSessionTags?: Value;
  /** Given only when it overrides the provider's. One name can stand for a cluster in each region. */
  readonly region?: Value;
  /** Equal for two associations whose blocks one and the same condition switches on. */
  readonly condition?: string;
  /** The managed add-on that it is a setting of. */
  readonly addon?: Install;
  /** The words in which the module that makes it was told what it is for: `karpenter`, `attach_external_dns_policy`. */
  readonly purposes: readonly string[];
  /** Nobody asked for it: it is a module's default. */
  readonly implicit?: boolean;
  /** The folder of the unit that declares it, if that is another unit. That unit reports its own faults. */
  readonly declaredIn?: string;
}

export interface NonRoleArn {
  readonly is: 'policy' | 'instance-profile' | 'oidc-provider' | 'role-name';
  /** What declares it. */
  readonly at?: Span;
}

export interface OidcProvider {
  readonly address: string;
  readonly at: Span;
  readonly audiences: Listing<Value>;
}

/** The IAM OIDC providers for one cluster's issuer. */
export interface OidcProviders {
  readonly declared: readonly OidcProvider[];
  readonly mayHaveOthers: boolean;
  /** Where the module that makes the cluster is told to make none. */
  readonly switchedOffAt?: Span;
}

/** What a unit declares about IAM. */
export interface Identities {
  associations(): readonly Association[];
  oidcProviders?(cluster: Cluster): OidcProviders;
  /** The role with that ARN, if the unit creates it. In the model that rules get, it may be another unit's. */
  findRole(arn: Value): IamRole | undefined;
  /** Every role that the unit creates. */
  roles(): readonly IamRole[];
  /** The same text for a role's name and for its ARN, if the value refers to a role that the unit creates. */
  identifyRole(nameOrArn: Value): string | undefined;
  /** The address of something that gives the policy to a user, a group, or a role that the unit does not create. */
  findOutsideHolder?(policy: Policy): string | undefined;
  /** Every managed policy that the unit creates, whoever gets it. */
  policies?(): readonly Policy[];
  nodePermissions(role: NodeRole): Permissions;
  /** What a value that should be a role's ARN certainly is instead. */
  classifyNonRoleArn(arn: Value): NonRoleArn | undefined;
  /** True only when all of the role's policies are in view and are common ones for nodes, other than `except`. */
  hasOnlyNodePolicies(role: NodeRole, except?: string): boolean;
}

export const SUBJECT_PREFIX = 'system:serviceaccount:';
export const WEB_IDENTITY_ACTION = 'sts:AssumeRoleWithWebIdentity';
export const STS_AUDIENCE = 'sts.amazonaws.com';
export const POD_IDENTITY_PRINCIPAL = 'pods.eks.amazonaws.com';

/** The subject of a token, from `namespace:account` or from the two apart. */
export function buildTokenSubject(...parts: readonly Value[]): Value {
  const pieces = parts.flatMap((part, at) => [{ text: at === 0 ? SUBJECT_PREFIX : ':' }, ...toPieces(part)]);
  return inheritMarks(joinPieces(pieces, { origin: parts.at(-1)?.origin }), ...parts);
}

/** A string that is nothing but one interpolation is what it interpolates. */
export function unwrapInterpolation(value: Value): Value {
  const [only, ...rest] = value.kind === 'partial' ? value.pieces.filter((p) => 'hole' in p || p.text !== '') : [];
  return only && 'hole' in only && rest.length === 0 ? inheritMarks(only.hole, value) : value;
}

/** What an ARN may be, without the null or the empty string that stands for "no role". */
export const listPossibleArns = (arn: Value): Value[] =>
  possibleValues(unwrapInterpolation(arn)).flatMap((branch) =>
    flatText(branch) === '' ? [] : (unlessNull(branch) ?? []),
  );

/** For an ARN that is written out. Its account may be unknown. */
export function classifyWrittenArn(arn: Value): NonRoleArn | undefined {
  const type = /^arn:[^:]+:iam::[^:]*:([\w-]+)\//.exec(flatText(arn))?.[1];
  return type === 'policy' || type === 'instance-profile' || type === 'oidc-provider' ? { is: type } : undefined;
}
