// Which role is meant for which add-on, and at which version.
import { listServiceAccounts } from '../../analysis/installs/accounts.ts';
import { parseVersion } from '../../catalog/constraint.ts';
import { findPublishedProfile, PROFILES } from '../../catalog/find-profile.ts';
import { listPublishedVersions } from '../../catalog/iam/facts.ts';
import type { PermissionNeeds } from '../../catalog/iam/needs.ts';
import type { AddonProfile } from '../../catalog/profile.ts';
import {
  type IamRole,
  listPossibleArns,
  POD_IDENTITY_PRINCIPAL,
  SUBJECT_PREFIX,
  WEB_IDENTITY_ACTION,
} from '../../model/identity.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { listDeclaredAccounts } from '../../model/objects.ts';
import type { Span } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import { flatText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { indexIdentities, listAnnotatedRoles, toClusterAccount } from '../identity/identities.ts';
import { imagineRoleForCopy, isCopyOfPublished } from './resemblance.ts';

export interface ControllerVersion {
  /** Such as `2.13.4`. For a range, or when none is pinned, the newest one that we know. */
  readonly number: string;
  readonly isExact: boolean;
  /** Where it is chosen. */
  readonly at?: Span;
}

export interface RoleUse {
  readonly role: IamRole;
  readonly profile: AddonProfile;
  readonly needs: PermissionNeeds;
  /** Nothing but its policy's likeness to the published one says what the role is for, or even that there is one. */
  readonly knownBy?: 'policy' | 'policy alone';
  /** Undefined when only that, or the name of a service account, says what the role is for. */
  readonly install?: Install;
  readonly version?: ControllerVersion;
  /** The install's pods certainly run with this role. */
  readonly certain: boolean;
}

const IMAGE_TAGS = [
  ['image', 'tag'],
  ['controller', 'image', 'tag'],
];

/** Takes `v1.2.3-eksbuild.4` too. */
function toVersionNumber(text: string | undefined): string | undefined {
  const number = /^v?(\d+\.\d+\.\d+)(?![\d.])/.exec(text ?? '')?.[1];
  return number !== undefined && parseVersion(number) ? number : undefined;
}

/** The version of the program that the install runs. Undefined when nothing tells it. */
export function findControllerVersion(install: Install, addon: string): ControllerVersion | undefined {
  const exactly = (value: Value, text = nonSensitiveText(value)): ControllerVersion | undefined => {
    const number = toVersionNumber(text);
    return number === undefined ? undefined : { number, isExact: !value.assumed, at: value.origin };
  };
  const { version, values } = install;
  // A tag that only unread values could set is not typed anywhere, and few people set one.
  const [tag] = IMAGE_TAGS.flatMap((path) =>
    values.layers.flatMap(({ tree }) => {
      const parent = valueAt(tree, path.slice(0, -1));
      return parent?.kind === 'map' && parent.entries.has('tag')
        ? (unlessNull(valueAt(values.effective, path)) ?? [])
        : [];
    }),
  );
  if (tag && textOf(tag) !== '') return exactly(tag);

  const newest = listPublishedVersions(addon).at(-1);
  if (!version) return newest === undefined ? undefined : { number: newest, isExact: false };
  if (install.kind === 'managed') return exactly(version);
  const match = install.chart?.version;
  const release = match?.kind === 'exact' || match?.kind === 'range' ? match.releases.at(-1) : undefined;
  const found = release?.appVersion === undefined ? undefined : exactly(version, release.appVersion);
  return found && { ...found, isExact: found.isExact && match?.kind === 'exact' && values.gaps.length === 0 };
}

/** The SDKs try IRSA before Pod Identity, so an annotated account does not use its association. */
function listRoleArns(install: Install, model: Model): { arn: Value; certain: boolean }[] {
  return listServiceAccounts(install)
    .filter(({ isController }) => isController)
    .flatMap((account) => {
      const inCluster = toClusterAccount(account);
      const annotated = listAnnotatedRoles(inCluster, model);
      const associations = indexIdentities(model).associations(inCluster);
      const arns = annotated.length > 0 ? annotated : associations.flatMap(({ roleArn }) => listPossibleArns(roleArn));
      const names = annotated.length > 0 ? [] : associations.map(({ serviceAccount }) => serviceAccount);
      // An account whose name is unknown matches every other.
      if ([account.name, ...names].some((name) => textOf(name) === undefined) && arns.length > 1) return [];
      const isNamed = names.every((name) => textOf(name) !== undefined && textOf(name) === textOf(account.name));
      return isNamed
        ? arns.map((arn) => ({ arn, certain: arns.length === 1 && !arn.conditional && !arn.assumed }))
        : [];
    });
}

/** By the role's address: the names of the service accounts that it trusts or is given to, in or out of view. */
export const indexRoleAccounts = memoizeWeak((model: Model): ReadonlyMap<string, readonly string[]> => {
  const { identities } = model;
  const trusted = identities.roles().flatMap(({ address, trust }) =>
    trust.statements
      .filter(({ effect }) => textOf(effect) !== 'Deny')
      .flatMap(({ conditions }) => conditions.flatMap(({ values }) => values.map(flatText)))
      .filter((subject) => subject.startsWith(SUBJECT_PREFIX))
      .map((subject) => ({ address, name: subject.replace(/.*:/s, '') })),
  );
  const given = [
    ...identities.associations().map(({ roleArn, serviceAccount }) => ({ roleArn, name: serviceAccount })),
    ...listDeclaredAccounts(model),
    ...indexIdentities(model).accounts,
  ].flatMap(({ roleArn, name }) =>
    (roleArn ? listPossibleArns(roleArn) : []).flatMap((arn) => {
      const address = identities.findRole(arn)?.address;
      return address === undefined ? [] : { address, name: flatText(name) };
    }),
  );
  const byRole = groupBy([...trusted, ...given], ({ address }) => address);
  return new Map(Array.from(byRole, ([address, accounts]) => [address, accounts.map(({ name }) => name)]));
});

/** Reading a role's policies takes time, and most roles of a repository have nothing to do with a cluster. */
const mayBeForPods = (role: IamRole, model: Model): boolean =>
  listClusterRoles(model).includes(role) ||
  role.trust.statements.some(({ actions }) => actions.some((action) => textOf(action) === WEB_IDENTITY_ACTION));

function listProfileUses(profile: AddonProfile, needs: PermissionNeeds, model: Model): RoleUse[] {
  const installs = model.installs.filter((install) => findPublishedProfile(install) === profile);
  const toUse = (role: IamRole, install: Install | undefined, certain: boolean): RoleUse => {
    const version = install && findControllerVersion(install, profile.name);
    return { role, profile, needs, install, version, certain };
  };
  const linked = installs.flatMap((install) =>
    listRoleArns(install, model).flatMap(({ arn, certain }) => {
      const role = model.identities.findRole(arn);
      return role ? toUse(role, install, certain && !role.isGuessed) : [];
    }),
  );
  const [unlinked, another] = installs.filter((install) => !linked.some((use) => use.install === install));
  // When every install has its role, another role with the same account's name is a leftover or for another cluster.
  if (installs.length > 0 && !unlinked) return linked;
  const isLinked = (role: IamRole): boolean => linked.some((use) => use.role.address === role.address);
  const others = model.identities.roles().filter((role) => !isLinked(role));
  const named = others.filter((role) =>
    indexRoleAccounts(model)
      .get(role.address)
      ?.some((name) => needs.account.test(name)),
  );
  const install = another ? undefined : unlinked;
  // An add-on that needs no role of its own, as a CNI does not, has rivals with much the same policy.
  if (named.length > 0 || !profile.credentials) return [...linked, ...named.map((role) => toUse(role, install, false))];
  const copies = others.filter(
    (role) =>
      mayBeForPods(role, model) &&
      role.permissions().policies.some((policy) => isCopyOfPublished(policy, profile.name)),
  );
  const imagined = linked.length + copies.length === 0 ? imagineRoleForCopy(profile.name, model) : undefined;
  return [
    ...linked,
    ...copies.map((role): RoleUse => ({ ...toUse(role, install, false), knownBy: 'policy' })),
    ...(imagined ? [{ ...toUse(imagined, install, false), knownBy: 'policy alone' } as const] : []),
  ];
}

export const listRoleUses = memoizeWeak((model: Model): readonly RoleUse[] =>
  PROFILES.flatMap((profile) => (profile.permissions ? listProfileUses(profile, profile.permissions, model) : [])),
);

/** The roles that are given to a service account or to a node. The rules about policies look at no others. */
export const listClusterRoles = memoizeWeak((model: Model): readonly IamRole[] => {
  const { identities } = model;
  const roles = identities.roles();
  if (roles.length === 0) return [];
  const nodeRoles = [
    ...model.clusters().flatMap((cluster) => cluster.compute().nodeGroups.map(({ role }) => role)),
    ...model.karpenterSupport().map(({ nodeRole }) => nodeRole),
  ];
  const forNodes = new Set(nodeRoles.map((role) => role.kind === 'given' && identities.findRole(role.arn)?.address));
  const trustsPods = ({ trust }: IamRole): boolean =>
    trust.statements.some(({ principals }) =>
      principals.some(({ identifiers }) => identifiers.some((each) => textOf(each) === POD_IDENTITY_PRINCIPAL)),
    );
  return roles.filter(
    (role) => indexRoleAccounts(model).has(role.address) || forNodes.has(role.address) || trustsPods(role),
  );
});
