// Parts of a statement that IAM refuses, or that can match nothing. Our lists of actions and resource types are always
// old, so a name that they lack is reported only when it looks like a slip for one that they have, and never as certain.
import { distance } from 'fastest-levenshtein';
import { findAwsService } from '../../catalog/iam/facts.ts';
import { filterAllowing, mayAllow, type PermissionStatement } from '../../model/permissions.ts';
import { code } from '../../text/prose.ts';
import { string, textOf } from '../../value/access.ts';
import { flatText, mayMatch } from '../../value/matching.ts';
import { HOLE } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';
import { OPEN_PART, splitArn } from './arns.ts';
import { checkResourceType, checkSecretSuffix } from './resource-types.ts';
import { checkTagConditions } from './tag-conditions.ts';

export interface StatementFault {
  readonly value: Value;
  readonly title: string;
  readonly detail: string;
  /** IAM refuses the whole policy. */
  readonly isRefused?: boolean;
}

const MAX_TYPO_DISTANCE = 2;
/** Longer than any action, and than most ARNs. */
const MAX_TEXT_LENGTH = 300;
const REFUSED = 'IAM will refuse the policy, and the apply will fail.';

/** What people write for a service's prefix, from its name in the console or the CLI. */
const MISTAKEN_PREFIXES = new Map([
  ['efs', 'elasticfilesystem'],
  ['elb', 'elasticloadbalancing'],
  ['elbv2', 'elasticloadbalancing'],
  ['elasticloadbalancingv2', 'elasticloadbalancing'],
  ['secretmanager', 'secretsmanager'],
  ['secrets-manager', 'secretsmanager'],
  ['cloudwatchlogs', 'logs'],
]);

/** Services whose actions are mistaken for each other's. */
const NEIGHBOURS = ['autoscaling', 'ec2', 'eks', 'elasticloadbalancing', 'iam', 'sts'];

function findIntendedAction(prefix: string, name: string): string | undefined {
  const known = findAwsService(prefix)?.actions;
  if (known?.has(name)) return undefined;
  const isSlip = (other: string): boolean => distance(other, name) <= (name.length < 12 ? 1 : MAX_TYPO_DISTANCE);
  const [slip] = [...(known ?? [])]
    .filter(([other]) => isSlip(other))
    .toSorted(([a], [b]) => distance(a, name) - distance(b, name));
  if (slip) return `${prefix}:${slip[1]}`;
  const services = NEIGHBOURS.includes(prefix) ? NEIGHBOURS : [MISTAKEN_PREFIXES.get(prefix) ?? ''];
  const [only, another] = services.flatMap((service) => {
    const action = name === '*' && !known && service ? name : findAwsService(service)?.actions.get(name);
    return action === undefined ? [] : `${service}:${action}`;
  });
  return another ? undefined : only;
}

function checkAction(value: Value, all: readonly PermissionStatement[]): StatementFault | undefined {
  const text = textOf(value);
  if (text === undefined || text === '*' || text.length > MAX_TEXT_LENGTH) return undefined;
  const [prefix = '', name, ...more] = text.toLowerCase().split(':');
  if (name === undefined || more.length > 0) {
    const detail = `An action has the form \`service:Name\`. ${REFUSED}`;
    return { value, title: `${code(text)} is not an action`, detail, isRefused: true };
  }
  const intended = name !== '*' && /[*?]/.test(name) ? undefined : findIntendedAction(prefix, name);
  if (intended === undefined || mayAllow(all, intended)) return undefined;
  const detail = `IAM accepts the name, but it allows nothing. Write ${code(intended)} if that is what you mean.`;
  return { value, title: `${code(text)} is not an action that we know of`, detail };
}

/** Finds `secret/*` for `secret:*`, and `hostedzones/Z1` for `hostedzone/Z1`. */
function findIntendedResourceType(arn: string): string | undefined {
  const { service = '', resource = '' } = splitArn(arn) ?? {};
  const patterns = findAwsService(service)?.resourcePatterns ?? [];
  const start = resource.split(OPEN_PART)[0] ?? '';
  const types = patterns.map((pattern) => pattern.split('*')[0] ?? '');
  if (types.some((type) => type.startsWith(start) || start.startsWith(type))) return undefined;
  const firstWord = (text: string): string => /^[a-z-]*/i.exec(text)?.[0].toLowerCase() ?? '';
  const [only, another] = new Set(types.filter((type) => distance(firstWord(type), firstWord(start)) <= 1));
  // With several forms under one word, as in `loadbalancer/app/`, the rest may be a form that is newer than our data.
  return another === undefined && only?.match(/[:/]/g)?.length === 1 ? only : undefined;
}

function checkResource(value: Value): StatementFault | undefined {
  const text = flatText(value);
  if ((value.kind !== 'string' && value.kind !== 'partial') || text.length > MAX_TEXT_LENGTH) return undefined;
  const shown = code(readableName(value));
  const isNotArn = !mayMatch(string('arn:*'), value, { wildcards: true }) && !/^(?:\*|$|[$&]\{)/.test(text);
  if (isNotArn) {
    const detail = `A resource is \`*\` or \`arn:partition:service:region:account:resource\`. ${REFUSED}`;
    return { value, title: `${shown} is not an ARN`, detail, isRefused: true };
  }
  const title = `${shown} matches no resource`;
  // IAM completes a short ARN with wildcards, so a name in the fifth field is taken for an account.
  if (/^arn(?::[\w*-]*){3}:[a-z][\w./*-]*$/i.test(text) && !text.endsWith(':aws')) {
    const detail =
      'It has too few colons, so IAM reads the name as an account. The form is `arn:partition:service:region:account:resource`.';
    return { value, title, detail };
  }
  const stray = /\$\{AWS::[^}]*\}/.exec(text)?.[0] ?? /[{}]|\s$/.exec(text.replace(/[$&]\{[^}]*\}/g, 'x'))?.[0];
  if (stray) {
    return {
      value,
      title,
      detail: `IAM takes the ${stray.trim() ? code(stray) : 'white space'} in it literally, so the statement does not cover what it is meant to. Remove or replace it.`,
    };
  }
  const type = findIntendedResourceType(text);
  const detail = `In this service's ARNs, the account is followed by ${code(type ?? '')}. The statement allows nothing on this resource until it has that form.`;
  return type === undefined ? undefined : { value, title, detail };
}

const checkSid = (value: Value | undefined): StatementFault | undefined =>
  value &&
  (value.kind === 'string' || value.kind === 'partial') &&
  /[^A-Za-z0-9]/.test(flatText(value).replaceAll(HOLE, ''))
    ? {
        value,
        title: `${code(readableName(value))} is not a valid Sid`,
        detail: `In a role's policy, a Sid may have only ASCII letters and digits. ${REFUSED}`,
        isRefused: true,
      }
    : undefined;

/** A resource that certainly names something. AWS authorises an action that takes no resource against the text `*`. */
const isScoped = (resource: Value): boolean => flatText(resource).startsWith('arn:');

function checkScope(value: Value, all: readonly PermissionStatement[]): StatementFault | undefined {
  const action = textOf(value) ?? '';
  const [prefix = '', name = ''] = action.toLowerCase().split(':');
  if (!findAwsService(prefix)?.wildcardOnlyActions.has(name)) return undefined;
  const resources = filterAllowing(all, action).flatMap((statement) => statement.resources);
  if (resources.length === 0 || !resources.every(isScoped)) return undefined;
  const detail =
    'The action takes no resource, so a statement that lists ARNs never allows it. Move it to a statement whose resource is `*`, or remove it.';
  return { value, title: `${code(action)} is allowed only on resources that it does not take`, detail };
}

/** `all` are the role's statements, which may allow what this one fails to. */
export function findStatementFaults(
  statement: PermissionStatement,
  all: readonly PermissionStatement[],
): StatementFault[] {
  const { sid, effect, actions, resources } = statement;
  const ofActions = actions.map(
    (action) => checkAction(action, all) ?? checkScope(action, all) ?? checkResourceType(action, all),
  );
  const faults = [
    checkSid(sid),
    ...ofActions,
    checkTagConditions({ ...statement, actions: actions.filter((_, index) => !ofActions[index]) }, all),
    ...resources.map((resource) => checkResource(resource) ?? checkSecretSuffix(resource, all)),
  ];
  // The wording of the other faults is about what is allowed.
  return faults
    .filter((fault) => fault !== undefined)
    .filter(({ isRefused }) => isRefused || textOf(effect) === 'Allow');
}
