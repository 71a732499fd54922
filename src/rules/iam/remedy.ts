// How to give a role the actions that it lacks, and no more than the add-on's project publishes.
//
// Each missing action is looked up in the published policy. If the user's policy has a statement with the same
// resources and conditions as the published one, the action joins it. Otherwise the published statement is added, with
// only the missing actions. A published statement can have placeholders, such as `${ClusterName}`: they match what the
// user filled in, but we cannot fill them in ourselves, so such a statement is shown and not written.
import { findPublishedPolicy } from '../../catalog/iam/facts.ts';
import type { PublishedStatement } from '../../catalog/iam/format.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep, NewBlock } from '../../findings/intent.ts';
import type { PolicyCondition } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { listStatements, mayAllow, type PermissionStatement, type Policy } from '../../model/permissions.ts';
import { code, formatList } from '../../text/prose.ts';
import { isSpanWithin, type Span, spanKey } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { textOf } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import { HOLE } from '../../value/strings.ts';
import type { Plain, Value } from '../../value/value.ts';
import { splitArn } from './arns.ts';
import { listRoleUses, type RoleUse } from './role-uses.ts';
import { isGapClosed, mayApplyAtCreation, type Shortfall } from './shortfall.ts';

/** IAM's limits on a managed policy and on all of a role's inline ones, in characters other than white space. */
const MAX_MANAGED_SIZE = 6144;
const MAX_INLINE_SIZE = 10_240;
/** A generous guess at the length of a region, an account or a cluster's name. */
const UNKNOWN_TEXT = 'x'.repeat(20);
const PLACEHOLDER = /\$\{[^}]*\}/g;

export interface Remedy extends Pick<Problem, 'intent' | 'noFix' | 'example'> {
  /** A sentence on what to do. */
  readonly advice: string;
}

/** The policy that has most of the add-on's published actions, among those that are certainly the role's. */
export function findMainPolicy({ role, profile }: RoleUse): Policy | undefined {
  const published = findPublishedPolicy(profile.name)?.statements.flatMap(({ actions }) => actions) ?? [];
  const score = ({ statements }: Policy): number => published.filter((action) => mayAllow(statements, action)).length;
  return role
    .permissions()
    .policies.filter(({ statements, mayNotApply }) => statements.length > 0 && !mayNotApply)
    .map((policy) => ({ policy, score: score(policy) }))
    .filter((each) => each.score > 0 || each.policy.author === 'module')
    .toSorted((a, b) => b.score - a.score)[0]?.policy;
}

interface Addition {
  readonly published: PublishedStatement;
  readonly actions: readonly string[];
}

/** Undefined when the project publishes no statement for one of the actions. */
function findAdditions({ use, gaps }: Shortfall): Addition[] | undefined {
  const policies = [use.version?.number, undefined].map((version) => findPublishedPolicy(use.profile.name, version));
  const perGap = gaps.map(({ action, need }) => {
    const isForGap = ({ actions, resources, conditions }: PublishedStatement): boolean =>
      actions.includes(action) &&
      mayApplyAtCreation(conditions, need.creationTag) &&
      (need.resource === undefined || resources.includes(need.resource));
    // A policy can lag behind its controller, or behind AWS, so the newest one is the fallback.
    const found = policies.map((policy) => policy?.statements.filter(isForGap) ?? []).find((each) => each.length > 0);
    return (found ?? []).map((published) => ({ published, action }));
  });
  if (perGap.some((each) => each.length === 0)) return undefined;
  const byScope = groupBy(perGap.flat(), ({ published }) =>
    JSON.stringify([published.resources, published.conditions]),
  );
  return Array.from(byScope.values(), (own) => ({
    published: { ...own[0].published, actions: own.flatMap(({ published }) => published.actions) },
    actions: [...new Set(own.map(({ action }) => action))],
  }));
}

const withoutPartition = (text: string): string => text.replace(/^arn:[^:]*:/, 'arn::');

/** Whether the user's text is the published one, with each placeholder filled in by something other than a wildcard. */
function isFilledIn(published: string, own: Value): boolean {
  const fixedParts = withoutPartition(published).split(PLACEHOLDER);
  const pattern = fixedParts.map((part) => part.replace(/[^\w]/g, '\\$&')).join('[^*]+');
  return new RegExp(`^${pattern}$`).test(withoutPartition(flatText(own)));
}

const isSameSet = <Published, Own>(
  published: readonly Published[],
  own: readonly Own[],
  isSame: (published: Published, own: Own) => boolean,
): boolean =>
  published.every((one) => own.some((other) => isSame(one, other))) &&
  own.every((other) => published.some((one) => isSame(one, other)));

const isSameCondition = (
  { test, key, values }: PublishedStatement['conditions'][number],
  own: PolicyCondition,
): boolean =>
  !own.conditional &&
  textOf(own.test) === test &&
  isFilledIn(key, own.key) &&
  isSameSet(values, own.values, isFilledIn);

/** The action after which to add others, if the statement has a list of its own. A local may be shared with another. */
function findLastListedAction(own: PermissionStatement, all: readonly PermissionStatement[]): Span | undefined {
  const { origin, conditional } = own.actions.at(-1) ?? {};
  if (!own.hasActionList || !origin || conditional || origin.file !== own.text?.span.file) return undefined;
  const isShared = all.some(
    (other) => other !== own && other.actions.some((each) => isSpanWithin(each.origin, origin)),
  );
  return isShared || origin.start < own.text.span.start ? undefined : origin;
}

/** Of the user's statements with the published one's scope, the one that has most of its other actions. */
function findHostAction({ statements }: Policy, published: PublishedStatement): Span | undefined {
  const countShared = (own: PermissionStatement): number =>
    published.actions.filter((action) => mayAllow([own], action)).length;
  const hasPlaceholders = published.resources.some((resource) => resource.includes('${'));
  return statements
    .filter((own) => textOf(own.effect) === 'Allow' && !own.mayNotApply)
    .filter((own) => isSameSet(published.resources, own.resources, isFilledIn))
    .filter((own) => isSameSet(published.conditions, own.conditions, isSameCondition))
    .filter((own) => countShared(own) > 0 || (!hasPlaceholders && sharesService(own, published)))
    .toSorted((a, b) => countShared(b) - countShared(a))
    .map((own) => findLastListedAction(own, statements))
    .find((span) => span !== undefined);
}

const sharesService = (own: PermissionStatement, published: PublishedStatement): boolean =>
  own.actions.some((action) => published.actions.some((each) => each.split(':')[0] === flatText(action).split(':')[0]));

/** The partition that the policy's ARNs use. One that is computed becomes `*`: a role acts only within its own. */
function findPartition({ statements }: Policy): string {
  const arns = statements.flatMap(({ resources }) => resources.flatMap((each) => splitArn(flatText(each)) ?? []));
  const [first = 'aws', other] = new Set(arns.map(({ partition }) => partition));
  return other === undefined && /^aws[a-z-]*$/.test(first) ? first : '*';
}

function toJsonStatement({ actions, resources, conditions }: PublishedStatement): Plain {
  const oneOrList = (items: readonly string[]): Plain => (items.length === 1 ? (items[0] ?? '') : items);
  const tests = Array.from(
    groupBy(conditions, ({ test }) => test),
    ([test, own]) => [test, Object.fromEntries(own.map(({ key, values }) => [key, oneOrList(values)]))],
  );
  return {
    Effect: 'Allow',
    Action: actions,
    Resource: oneOrList(resources),
    ...(tests.length > 0 && { Condition: Object.fromEntries(tests) }),
  };
}

const attribute = (name: string, data: Plain): NewBlock['body'][number] => ({ name, value: { data } });

const toStatementBlock = ({ actions, resources, conditions }: PublishedStatement): NewBlock => ({
  type: 'statement',
  body: [
    attribute('actions', actions),
    attribute('resources', resources),
    ...conditions.map(({ test, key, values }) => ({
      type: 'condition',
      body: [attribute('test', test), attribute('variable', key), attribute('values', values)],
    })),
  ],
});

function estimateSize(statements: readonly PermissionStatement[]): number {
  const texts = (values: readonly Value[]): string[] =>
    values.map((each) => flatText(each).replaceAll(HOLE, UNKNOWN_TEXT));
  const asJson = statements.map(({ sid, actions, resources, conditions }) => ({
    Sid: textOf(sid),
    Effect: 'Allow',
    Action: texts(actions),
    Resource: texts(resources),
    Condition:
      conditions.length > 0 ? conditions.map(({ test, key, values }) => texts([test, key, ...values])) : undefined,
  }));
  return JSON.stringify({ Version: '2012-10-17', Statement: asJson }).length;
}

/** The steps, or the reason why there are none, which follows "because". */
function planSteps(policy: Policy, additions: readonly Addition[]): FixStep[] | string {
  const placed = additions.map((addition) => ({ ...addition, after: findHostAction(policy, addition.published) }));
  const partition = findPartition(policy);
  const added = placed
    .filter(({ after }) => !after)
    .map(({ published, actions }) => ({
      ...published,
      actions,
      resources: published.resources.map((arn) => arn.replace(/^arn:aws:/, `arn:${partition}:`)),
    }));
  if (JSON.stringify(added).includes('${')) return 'the published statement has placeholders for you to fill in';
  const growth = JSON.stringify([
    added.map(toJsonStatement),
    placed.flatMap(({ after, actions }) => (after ? actions : [])),
  ]).length;
  if (estimateSize(policy.statements) + growth > (policy.isInline ? MAX_INLINE_SIZE : MAX_MANAGED_SIZE)) {
    return "the policy could then exceed IAM's limit on size, so the statements belong in a second policy";
  }
  const steps = placed.flatMap(({ after, actions }): FixStep[] =>
    after ? [{ kind: 'insert-items', after, data: actions }] : [],
  );
  if (added.length === 0) return steps;
  const last = policy.statements.findLast(({ text, mayNotApply }) => text && !mayNotApply)?.text;
  if (!last) return 'the statements are computed, so there is no place to add one';
  return [
    ...steps,
    last.form === 'block'
      ? { kind: 'insert-blocks', after: last.span, blocks: added.map(toStatementBlock) }
      : { kind: 'insert-items', after: last.span, data: added.map(toJsonStatement) },
  ];
}

function adviseOnModule(policy: Policy, { use, gaps }: Shortfall): string | undefined {
  const others = listStatements(use.role.permissions());
  const remedy = policy.findRemedy?.((own) => gaps.every((gap) => isGapClosed(gap, [...own, ...others])));
  if (!remedy) return undefined;
  return 'version' in remedy
    ? `The module's policy has what is missing from version ${remedy.version} on: upgrade to that, or attach a policy of your own.`
    : `The module allows this once you set ${formatList(remedy.inputs.map(code))}.`;
}

function findOtherRoleWith(policy: Policy, { role, profile }: RoleUse, model: Model): string | undefined {
  const isForSameAddon = (address: string): boolean =>
    listRoleUses(model).some((use) => use.role.address === address && use.profile === profile);
  return model.identities
    .roles()
    .filter(({ address }) => address !== role.address && !isForSameAddon(address))
    .find((other) => other.permissions().policies.some(({ at }) => spanKey(at) === spanKey(policy.at)))?.address;
}

export function planRemedy(shortfall: Shortfall, model: Model): Remedy {
  const { use, gaps } = shortfall;
  const policy = findMainPolicy(use);
  const isChoice = gaps.some(({ need }) => need.anyOf);
  const additions = isChoice ? undefined : findAdditions(shortfall);
  const statements = additions?.map(({ published, actions }) => toJsonStatement({ ...published, actions }));
  const example = statements && ({ language: 'json', text: JSON.stringify(statements, undefined, 2) } as const);
  if (policy?.author !== 'repository') {
    const isDownloaded = policy?.author === 'project' && use.version;
    const fallback = isDownloaded
      ? `Download the policy of version ${use.version?.number}.`
      : 'Attach a policy that allows what is missing.';
    return { advice: (policy && adviseOnModule(policy, shortfall)) ?? fallback, example };
  }
  const advice = isChoice ? 'Allow the one that it needs.' : 'Add what is missing to the policy.';
  if (!additions) return { advice };
  if (use.knownBy === 'policy alone') {
    return { advice, example, noFix: 'No fix is offered because the roles that get the policy are not in view.' };
  }
  const sharer = findOtherRoleWith(policy, use, model) ?? model.identities.findOutsideHolder?.(policy);
  const steps =
    use.role.declaredIn !== undefined
      ? `the role is created in ${code(use.role.declaredIn)}, where other roles may share its policy`
      : sharer
        ? `${code(sharer)} has the same policy, and would gain the permissions too`
        : planSteps(policy, additions);
  if (typeof steps === 'string') return { advice, example, noFix: `No fix is offered because ${steps}.` };
  const listed = formatList(gaps.map(({ action }) => code(action)));
  const effect = 'This widens the role, with the resources and conditions that the project publishes.';
  return { advice, intent: { title: `Allow ${listed}`, effect, steps } };
}
