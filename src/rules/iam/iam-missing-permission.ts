import { isRoleCheckedElsewhere } from '../../analysis/joins/installs.ts';
import { readRoleName } from '../../analysis/joins/roles.ts';
import { findPublishedPolicy } from '../../catalog/iam/facts.ts';
import type { Problem, RelatedLocation } from '../../findings/finding.ts';
import type { Policy } from '../../model/permissions.ts';
import { code, formatCount, formatList, joinSentences } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { findSameInstallInBase } from '../common/upgrade.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { checkMisplacedPolicies } from './misplaced-policy.ts';
import { checkPassedRoles } from './passed-roles.ts';
import { findMainPolicy, planRemedy } from './remedy.ts';
import { checkRetiredTags } from './retired-tags.ts';
import { findControllerVersion, listRoleUses, type RoleUse } from './role-uses.ts';
import { findGaps, findOptionalGaps, type Gap, gapKey } from './shortfall.ts';

const MAX_ACTIONS_IN_TITLE = 3;
const MAX_CONSEQUENCES = 3;
const MAX_ACTIONS_IN_CAVEAT = 40;

export const iamMissingPermission: Rule = {
  id: 'iam-missing-permission',
  summary: "An add-on's role does not allow an action that the add-on calls",
  *check(context) {
    for (const use of listRoleUses(context.model)) {
      const gaps = findGaps(use, context.model, context.otherUnits);
      if (gaps.length > 0 && isReportedWithInstall(use, context)) continue;
      yield* gaps.length > 0 ? [describeGaps(use, gaps, context)] : describeOptionalGaps(use);
      yield* checkPassedRoles(use, context.model);
      yield* checkRetiredTags(use, context.model, context.otherUnits);
    }
    yield* context.model.karpenterSupport().flatMap((support) => checkMisplacedPolicies(support, context.model));
  },
};

/** The GitOps unit that installs the add-on knows its version and its values, so it reports the role's gaps. */
function isReportedWithInstall({ role, profile, install }: RoleUse, { model, otherUnits }: RuleContext): boolean {
  const name = install ? undefined : readRoleName(role, model);
  return name !== undefined && isRoleCheckedElsewhere(name, profile, otherUnits);
}

const formatAddon = ({ profile, version }: RoleUse): string =>
  version?.isExact ? `${code(profile.name)} ${version.number}` : code(profile.name);

function formatGap({ action, need }: Gap): string {
  if (need.anyOf) return `${code(action)} or an alternative`;
  if (need.creationTag) return `${code(action)} on a resource that is being created`;
  return need.resource ? `${code(action)} on ${code(need.resource)}` : code(action);
}

/** A policy that is typed in the repository is the thing to change. Otherwise it is the role. */
function locateProblem(
  { role, install, knownBy }: RoleUse,
  policy: Policy | undefined,
): Pick<Problem, 'address' | 'span' | 'related'> {
  const isOwnText = policy?.author === 'repository' || policy?.author === 'project';
  const firstStatement = isOwnText ? policy.statements[0]?.at : undefined;
  const related: RelatedLocation[] = [
    ...(firstStatement && firstStatement.file !== policy?.at.file
      ? [{ message: 'The statements are here', span: firstStatement }]
      : []),
    ...(isOwnText && knownBy !== 'policy alone' ? [{ message: 'This role has the policy', span: role.at }] : []),
    ...(install ? [{ message: 'This install uses the role', span: install.at }] : []),
  ];
  return isOwnText
    ? { address: policy.address, span: policy.at, related }
    : { address: role.address, span: role.at, related };
}

/** The version in the base, if the install has changed from one that needed fewer of these actions. */
function findBlamelessVersion(use: RoleUse, gaps: readonly Gap[], context: RuleContext): string | undefined {
  const before = use.install && findSameInstallInBase(use.install, context);
  const version = before && findControllerVersion(before, use.profile.name);
  if (!version || version.number === use.version?.number) return undefined;
  const old = new Set(findGaps({ ...use, version }, context.model, context.otherUnits).map(gapKey));
  return gaps.some((gap) => !old.has(gapKey(gap))) ? version.number : undefined;
}

function explainConsequences(gaps: readonly Gap[]): string {
  const groups = groupBy(gaps, ({ need }) => need.consequence);
  const pronoun = gaps.length > 1 ? 'them' : 'it';
  const sentences = Array.from(groups, ([consequence, own]) => {
    const missing = groups.size === 1 ? pronoun : formatList(own.map(formatGap), 'and', MAX_ACTIONS_IN_TITLE);
    return `Without ${missing}, ${consequence}.`;
  });
  return sentences.slice(0, MAX_CONSEQUENCES).join(' ');
}

const listActions = (actions: readonly string[]): string => formatList(actions.map(code), 'and', MAX_ACTIONS_IN_CAVEAT);

function listCaveats(use: RoleUse, gaps: readonly Gap[]): string[] {
  const { role, profile, install, version } = use;
  const optional = findOptionalGaps(use, gaps);
  const choice = gaps.find(({ need }) => need.anyOf)?.need.actions;
  return [
    gaps.length > MAX_ACTIONS_IN_TITLE && `The missing actions are ${listActions(gaps.map(({ action }) => action))}.`,
    choice && `The role allows none of ${listActions(choice)}.`,
    optional.length > 0 && `The project's policy also has ${listActions(optional)}, which only some installs need.`,
    use.knownBy && "The role is taken to be the add-on's because its policy is much like the published one.",
    !install &&
      !use.knownBy &&
      "The install is not in view. The role is taken to be the add-on's because of its service account's name.",
    version && !version.isExact && `The version is not certain. This holds for ${version.number}.`,
    role.permissions().assumed && 'A caller of this code, or another value of a variable, may give the role more.',
    `The project publishes its policy at ${findPublishedPolicy(profile.name)?.url}.`,
  ].filter((caveat) => typeof caveat === 'string');
}

function describeGaps(use: RoleUse, gaps: readonly Gap[], context: RuleContext): Problem {
  const { advice, ...remedy } = planRemedy({ use, gaps }, context.model);
  const place = locateProblem(use, findMainPolicy(use));
  const bump = use.version?.at;
  const former = bump && findBlamelessVersion(use, gaps, context);
  const onBump = former && { span: bump, related: [{ message: 'This is what has to change', span: place.span }] };
  return {
    ...place,
    ...onBump,
    ...remedy,
    subject: use.profile.name,
    items: gaps.map(gapKey),
    certain: gaps.some(({ certain }) => certain),
    title: `The role of ${formatAddon(use)} does not allow ${formatList(gaps.map(formatGap), 'or', MAX_ACTIONS_IN_TITLE)}`,
    detail: joinSentences(former && `Version ${former} needed less.`, explainConsequences(gaps), advice),
    caveats: listCaveats(use, gaps),
  };
}

/** Only for a policy that is written by hand: whoever chose a module's or AWS's policy did not leave these out. */
function describeOptionalGaps(use: RoleUse): Problem[] {
  const optional = use.version?.isExact && use.knownBy !== 'policy alone' ? findOptionalGaps(use, []) : [];
  const policy = optional.length > 0 ? findMainPolicy(use) : undefined;
  if (policy?.author !== 'repository') return [];
  return [
    {
      ...locateProblem(use, policy),
      subject: `${use.profile.name} optional`,
      items: optional,
      certain: false,
      advisory: true,
      title: `The role of ${formatAddon(use)} lacks ${formatCount(optional.length, 'action')} of the published policy`,
      detail: `It does not allow ${formatList(optional.map(code), 'or')}. Nothing in view shows that this install needs more than it has. Compare the policy with the published one before you use a new feature.`,
      caveats: [`The project publishes its policy at ${findPublishedPolicy(use.profile.name)?.url}.`],
    },
  ];
}
