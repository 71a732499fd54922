// The service accounts that Terraform itself declares.
import type { Configuration } from '../../../terraform/types.ts';
import { memoizeWeak } from '../../../util/memoize.ts';
import { string, valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { getMember, unlessNull } from '../../../value/collections.ts';
import { blockSettings } from '../settings.ts';
import { findKubernetesObjects, type KubernetesObject } from './objects.ts';

export const ROLE_ANNOTATION = 'eks.amazonaws.com/role-arn';

export type DeclaredAccount = KubernetesObject & {
  readonly namespace: Value;
  /** Its role annotation: undefined when it certainly has none, unknown when it may have one. */
  readonly roleArn?: Value;
};

export function readAnnotations(object: KubernetesObject): Value | undefined {
  if (object.form !== 'typed') return valueAt(object.manifest, ['metadata', 'annotations']);
  return blockSettings(object.declaredBy).nested('metadata').items[0]?.get('annotations');
}

export const readRoleAnnotation = (annotations: Value | undefined): Value | undefined =>
  unlessNull(getMember(annotations, ROLE_ANNOTATION));

export const listDeclaredAccounts = memoizeWeak((configuration: Configuration): readonly DeclaredAccount[] =>
  findKubernetesObjects(configuration, ['ServiceAccount']).map((object) => ({
    ...object,
    namespace: object.namespace ?? string('default'),
    roleArn: readRoleAnnotation(readAnnotations(object)),
  })),
);
