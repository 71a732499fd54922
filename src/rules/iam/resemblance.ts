// Tells which add-on a policy is for by what it allows, for when no service account leads to it.
import { findPublishedPolicy, listPublishedVersions } from '../../catalog/iam/facts.ts';
import type { IamRole } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import type { Policy } from '../../model/permissions.ts';
import { spanKey } from '../../text/span.ts';
import { memoize } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';

/** A shorter policy, such as one that writes DNS records, is common to many programs. */
const MIN_SHARED_ACTIONS = 6;
/** Of the shortest published policy's actions, and of the policy's own. */
const MIN_SHARE_OF_PUBLISHED = 0.6;
const MIN_SHARE_OF_OWN = 0.8;
/** A monitor or a backup job reads the same things, but a copy also has most of what has always changed something. */
const MIN_SHARE_OF_CHANGING = 0.75;
const READS = /:(?:Describe|List|Get)/;

/** Policies grow, so the first and the last release stand for all. */
const readPublishedActions = memoize((addon: string) => {
  const ends = [listPublishedVersions(addon)[0], undefined].map(
    (version) => new Set(findPublishedPolicy(addon, version)?.statements.flatMap(({ actions }) => actions)),
  );
  const all = [...new Set(ends.flatMap((each) => [...each]))];
  const changing = all.filter((action) => !READS.test(action) && ends.every((each) => each.has(action)));
  return { all, changing, fewest: Math.min(...ends.map(({ size }) => size)) };
});

/** Whether it is a copy, perhaps an old or an edited one, of what the project publishes. */
export function isCopyOfPublished({ author, statements, mayNotApply }: Policy, addon: string): boolean {
  if (mayNotApply || (author !== 'repository' && author !== 'project')) return false;
  const own = new Set(statements.flatMap(({ actions }) => actions.map(textOf)));
  if (own.size < MIN_SHARED_ACTIONS) return false;
  const { all, changing, fewest } = readPublishedActions(addon);
  if (changing.filter((action) => own.has(action)).length < changing.length * MIN_SHARE_OF_CHANGING) return false;
  const shared = all.filter((action) => own.has(action)).length;
  return shared >= Math.max(MIN_SHARED_ACTIONS, fewest * MIN_SHARE_OF_PUBLISHED, own.size * MIN_SHARE_OF_OWN);
}

/** A stand-in for the role, out of view, that gets such a copy. It may get any other policy that no role here has. */
export function imagineRoleForCopy(addon: string, model: Model): IamRole | undefined {
  const created = model.identities.policies?.() ?? [];
  // Most units have no copy, and are spared the reading of every role's permissions.
  if (!created.some((policy) => isCopyOfPublished(policy, addon))) return undefined;
  const held = model.identities.roles().flatMap((role) => role.permissions().policies);
  const places = new Set(held.filter(({ mayNotApply }) => !mayNotApply).map(({ at }) => spanKey(at)));
  const loose = created.filter(({ at }) => !places.has(spanKey(at)));
  const copy = loose.find((policy) => isCopyOfPublished(policy, addon));
  if (!copy) return undefined;
  const policies = loose.map((policy) => (policy === copy ? policy : { ...policy, mayNotApply: true }));
  const permissions = {
    policies,
    unattached: [],
    unread: policies.find(({ unread }) => unread)?.unread,
    assumed: true,
  };
  return {
    address: copy.address,
    at: copy.at,
    conditional: false,
    assumed: false,
    isGuessed: true,
    trust: { statements: [], open: true, assumed: false },
    permissions: () => permissions,
  };
}
