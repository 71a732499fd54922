import { string } from '../value/access.ts';
import type { Declaration } from './declaration.ts';
import type { ClusterTarget } from './cluster.ts';
import type { Model } from './model.ts';
import type { Value } from '../value/value.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { unlessNull, getMember } from '../value/collections.ts';

/** A Kubernetes object that a unit declares itself. */
export interface KubernetesObject extends Declaration {
  /** As Kubernetes spells it: `ConfigMap`. */
  readonly kind: string;
  readonly name: Value;
  /** Undefined when none is given. */
  readonly namespace?: Value;
  /** The tool applies it over an object that exists already, as `kubectl apply` does, instead of failing. */
  readonly appliesOverExisting: boolean;
  /** Whether the code tells the tool to take over the object that exists. */
  isImported(): boolean;
  annotations(): Value | undefined;
  /** A top-level field that holds a scalar or a free-form map, such as a storage class's `parameters`. */
  field(name: string): Value | undefined;
  readonly target: () => ClusterTarget;
}

export const ROLE_ANNOTATION = 'eks.amazonaws.com/role-arn';

export interface DeclaredAccount extends KubernetesObject {
  readonly namespace: Value;
  /** The role annotation. It is undefined when there certainly is none, and unknown when there may be one. */
  readonly roleArn?: Value;
}

export const readRoleAnnotation = (annotations: Value | undefined): Value | undefined =>
  unlessNull(getMember(annotations, ROLE_ANNOTATION));

export const listDeclaredAccounts = memoizeWeak((model: Model): readonly DeclaredAccount[] =>
  model.objects(['ServiceAccount']).map((object) => ({
    ...object,
    namespace: object.namespace ?? string('default'),
    roleArn: readRoleAnnotation(object.annotations()),
  })),
);
