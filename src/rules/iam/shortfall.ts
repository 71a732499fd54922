// What an add-on needs and its role cannot do.
import { compareVersions } from '../../catalog/constraint.ts';
import { findPublishedPolicy, listPublishedVersions } from '../../catalog/iam/facts.ts';
import type { PublishedStatement } from '../../catalog/iam/format.ts';
import { type ActionNeed, holdsAtVersion } from '../../catalog/iam/needs.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import type { OtherUnits } from '../../model/other-units.ts';
import { filterAllowing, listStatements, mayAllow, type PermissionStatement } from '../../model/permissions.ts';
import { groupBy } from '../../util/group.ts';
import { flatText } from '../../value/matching.ts';
import { OPEN_PART, splitArn } from './arns.ts';
import { collectEvidence } from './features.ts';
import { listRoleUses, type RoleUse } from './role-uses.ts';

export interface Gap {
  /** For a need that any of several actions meets, the first of them. */
  readonly action: string;
  readonly need: ActionNeed;
  /** Every install of this version calls it, and fails without it. */
  readonly certain: boolean;
}

/** Names a gap in a way that does not depend on the version. */
export const gapKey = ({ action, need }: Gap): string => (need.resource ? `${action} on ${need.resource}` : action);

/** Only the type counts, such as `snapshot/`. Matching whole ARNs would let a wildcard reach across the colons. */
function mayCoverType({ resources }: PermissionStatement, arn: string): boolean {
  const type = splitArn(arn)?.resource.replace(/\*.*/, '') ?? '';
  return resources.some((resource) => {
    const [fixedStart = '', ...open] = splitArn(flatText(resource))?.resource.split(OPEN_PART) ?? ['', ''];
    return fixedStart.startsWith(type) || (open.length > 0 && type.startsWith(fixedStart));
  });
}

/** Whether a statement with these conditions may apply to the request that creates a resource with the tag. */
export const mayApplyAtCreation = (conditions: PublishedStatement['conditions'], tag: string | undefined): boolean =>
  !conditions.some(
    ({ test, key, values }) => test === 'Null' && key === `aws:RequestTag/${tag}` && values.join() === 'true',
  );

const readCertainConditions = ({ conditions }: PermissionStatement): PublishedStatement['conditions'] =>
  conditions
    .filter(({ conditional }) => !conditional)
    .map(({ test, key, values }) => ({ test: flatText(test), key: flatText(key), values: values.map(flatText) }));

export const isGapClosed = ({ action, need }: Gap, statements: readonly PermissionStatement[]): boolean =>
  (need.anyOf ? need.actions : [action])
    .flatMap((each) => filterAllowing(statements, each))
    .filter((statement) => mayApplyAtCreation(readCertainConditions(statement), need.creationTag))
    .some((statement) => need.resource === undefined || mayCoverType(statement, need.resource));

/** With no version, a need holds only if it holds for every version. */
function holdsForUse(need: ActionNeed, { version, needs }: RoleUse): boolean {
  if (version) return holdsAtVersion(need, version.number);
  return need.before === undefined && holdsAtVersion(need, needs.oldestVersion ?? '0.0.0');
}

/**
 * People copy trust policies, account names included, and add-ons have a few actions in common. So a role that only a
 * name ties to an add-on must also allow more than this share of the published actions.
 */
const MIN_SHARE_WITHOUT_INSTALL = 0.25;

/** Whether the role's policies say too little of the add-on to be meant as its permissions. */
function looksUnfinished({ role, profile, install }: RoleUse, statements: readonly PermissionStatement[]): boolean {
  const published = findPublishedPolicy(profile.name)?.statements.flatMap(({ actions }) => actions) ?? [];
  const distinct = [...new Set(published)];
  const share = distinct.filter((action) => mayAllow(statements, action)).length / distinct.length;
  if (share > (install ? 0 : MIN_SHARE_WITHOUT_INSTALL)) return false;
  // It may get the permissions by assuming another role.
  if (mayAllow(statements, 'sts:AssumeRole')) return true;
  const { assumed, unattached, policies } = role.permissions();
  const isAskedFor = policies.some((policy) => policy.author === 'module' && policy.statements.length > 0);
  return !isAskedFor && (install === undefined || assumed || unattached.length > 0 || !profile.credentials);
}

/** Empty when the role's permissions are not all in view. */
export function findGaps(use: RoleUse, model: Model, otherUnits?: OtherUnits): Gap[] {
  const { role, profile, needs, install, version } = use;
  const permissions = role.permissions();
  const statements = listStatements(permissions);
  if (permissions.unread !== undefined || looksUnfinished(use, statements)) return [];

  const evidence = collectEvidence(install, model, otherUnits);
  const newest = listPublishedVersions(profile.name).at(-1);
  const isNewerThanData = version && newest !== undefined && compareVersions(version.number, newest) > 0;
  const isSettled = use.certain && !permissions.assumed && statements.length > 0 && !isNewerThanData;
  const seesAllValues = install?.values.gaps.length === 0;
  const gaps = needs.needs
    .filter((need) => holdsForUse(need, use))
    .filter(({ unless }) => !unless || !evidence.hasValue(unless))
    .filter(({ alongside }) => alongside?.some((action) => mayAllow(statements, action)) ?? true)
    .flatMap((need) => {
      const isVersionSure = (need.from ?? need.before) === undefined || version?.isExact === true;
      const certain = isSettled && isVersionSure && !need.when && !need.isSurvivable && (!need.unless || seesAllValues);
      return need.actions.slice(0, need.anyOf ? 1 : undefined).map((action) => ({ action, need, certain }));
    })
    .filter((gap) => !isGapClosed(gap, statements))
    // This may read other units, so it comes last.
    .filter(({ need }) => need.when?.(evidence) ?? true)
    .toSorted((a, b) => Number(b.certain) - Number(a.certain));
  return Array.from(groupBy(gaps, ({ action }) => action).values(), ([first]) => first);
}

/** The actions of the version's published policy that the role lacks, other than those of `gaps`. */
export function findOptionalGaps({ role, profile, version }: RoleUse, gaps: readonly Gap[]): string[] {
  const permissions = role.permissions();
  const statements = listStatements(permissions);
  const [oldest = '0.0.0'] = listPublishedVersions(profile.name);
  const isPublished = version && compareVersions(version.number, oldest) >= 0;
  const published = isPublished && findPublishedPolicy(profile.name, version.number);
  if (!published || permissions.unread !== undefined) return [];
  const actions = [...new Set(published.statements.flatMap((statement) => statement.actions))];
  const lacking = actions.filter((action) => !mayAllow(statements, action));
  return lacking.length === actions.length
    ? []
    : lacking.filter((action) => !gaps.some((gap) => gap.action === action));
}

export interface Shortfall {
  readonly use: RoleUse;
  readonly gaps: readonly Gap[];
}

/**
 * What each role of an install would lack with another version of the controller, and does not lack today. Pass each
 * to `planRemedy` for the fix.
 */
export function findShortfallsAtVersion(install: Install, version: string, model: Model): Shortfall[] {
  return listRoleUses(model)
    .filter((use) => use.install === install)
    .flatMap((current) => {
      const use = { ...current, version: { number: version, isExact: true } };
      const known = new Set(findGaps(current, model).map(gapKey));
      const gaps = findGaps(use, model).filter((gap) => !known.has(gapKey(gap)));
      return gaps.length > 0 ? { use, gaps } : [];
    });
}
