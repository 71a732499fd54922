import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { Cluster } from './cluster.ts';
import type { Install } from './model.ts';
import type { Presence } from './declaration.ts';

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
export interface IamRole {
  /** Of its resource, or of the module that makes it. */
  readonly address: string;
  readonly at: Span;
  readonly trust: TrustPolicy;
}

/** An EKS Pod Identity association, however it is declared. */
export interface Association extends Presence {
  /** Of the resource, module call or add-on that declares it. */
  readonly address: string;
  /** Tells it from the others at that address. */
  readonly key: string;
  readonly at: Span;
  readonly cluster: Cluster;
  readonly namespace: Value;
  readonly serviceAccount: Value;
  readonly roleArn: Value;
  readonly disablesSessionTags?: Value;
  /** The managed add-on that it is a setting of. */
  readonly addon?: Install;
  /** The words in which the module that makes it was told what it is for: `karpenter`, `attach_external_dns_policy`. */
  readonly purposes: readonly string[];
  /** Nobody asked for it: it is a module's default. */
  readonly implicit?: boolean;
}
