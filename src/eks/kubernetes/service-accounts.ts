// The service accounts that Terraform itself declares.
import type { Configuration } from '../../terraform/types.ts';
import { perObject } from '../../text/once.ts';
import { string, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { memberOf, unlessNull } from '../collections.ts';
import { blockSettings } from '../settings.ts';
import { kubernetesObjects, type KubernetesObject } from './objects.ts';

export const ROLE_ANNOTATION = 'eks.amazonaws.com/role-arn';

export type DeclaredAccount = KubernetesObject & {
  readonly namespace: Value;
  /** Its role annotation: undefined when it certainly has none, unknown when it may have one. */
  readonly roleArn?: Value;
};

export function annotationsOf(object: KubernetesObject): Value | undefined {
  if (object.form !== 'typed') return valueAt(object.manifest, ['metadata', 'annotations']);
  return blockSettings(object.declaredBy).nested('metadata').items[0]?.get('annotations');
}

export const roleIn = (annotations: Value | undefined): Value | undefined =>
  unlessNull(memberOf(annotations, ROLE_ANNOTATION));

export const declaredAccounts = perObject((configuration: Configuration): readonly DeclaredAccount[] =>
  kubernetesObjects(configuration, ['ServiceAccount']).map((object) => ({
    ...object,
    namespace: object.namespace ?? string('default'),
    roleArn: roleIn(annotationsOf(object)),
  })),
);
