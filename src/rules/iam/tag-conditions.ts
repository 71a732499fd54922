// Conditions on tags that a request never has, so that their statement allows nothing.
import { findAwsService } from '../../catalog/iam/facts.ts';
import type { PolicyCondition } from '../../model/identity.ts';
import { filterAllowing, type PermissionStatement } from '../../model/permissions.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import type { StatementFault } from './statement-faults.ts';

const TAG_KEY = /^([a-z\d]+):(?:ResourceTag|RequestTag)\/(.*)$/is;
/** Every other test passes when the request lacks the key. */
const NEEDS_KEY = /^(?:ForAnyValue:)?String(?:Equals|EqualsIgnoreCase|Like)$/;
/** Each of these reads only its own tag keys and the global ones. Some others do not, as STS reads those of IAM. */
const SEPARATE_SERVICES = ['autoscaling', 'ec2', 'eks', 'elasticfilesystem', 'elasticloadbalancing', 'route53', 'sqs'];

export interface RequiredTag {
  readonly condition: PolicyCondition;
  /** Of the condition's key, in lower case: `aws` or a service's. */
  readonly prefix: string;
  readonly tag: string;
}

const needsKey = ({ test, values }: PolicyCondition): boolean =>
  NEEDS_KEY.test(flatText(test)) || (textOf(test) === 'Null' && values.map(flatText).join() === 'false');

/** The tags without which the statement allows nothing. */
export const listRequiredTags = ({ conditions }: PermissionStatement): RequiredTag[] =>
  conditions.flatMap((condition) => {
    const [, prefix, tag = ''] = TAG_KEY.exec(flatText(condition.key)) ?? [];
    return prefix && !condition.conditional && needsKey(condition)
      ? { condition, prefix: prefix.toLowerCase(), tag }
      : [];
  });

function isNeverMet(action: string, statement: PermissionStatement): boolean {
  const [service = '', name = ''] = action.toLowerCase().split(':');
  const takesNoResource = findAwsService(service)?.wildcardOnlyActions.has(name) === true;
  const isForeign = (prefix: string): boolean =>
    prefix !== service && [prefix, service].every((each) => SEPARATE_SERVICES.includes(each));
  return listRequiredTags(statement).some(({ prefix }) => takesNoResource || isForeign(prefix));
}

/** One fault for all such actions of the statement, since one edit moves them all. */
export function checkTagConditions(
  statement: PermissionStatement,
  all: readonly PermissionStatement[],
): StatementFault | undefined {
  const barred = statement.actions.filter((value) => {
    const action = textOf(value) ?? '*';
    if (/[*?]/.test(action) || value.sensitive || !isNeverMet(action, statement)) return false;
    return filterAllowing(all, action).every((each) => isNeverMet(action, each));
  });
  const [value, another] = barred;
  if (!value) return undefined;
  const names = formatList(barred.map(flatText).map(code), 'and', 3);
  const [is, it] = another ? ['are', 'them'] : ['is', 'it'];
  return {
    value,
    title: `${names} ${is} allowed only under a condition that is never met`,
    detail: `The condition asks for a tag. An action that takes no resource has none, and no action has the tag keys of another service, so AWS will refuse ${it}. Move ${it} to a statement without the condition.`,
  };
}
