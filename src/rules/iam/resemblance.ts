// Tells which add-on a role is for by what its policies allow, for when no service account leads to it.
import { findPublishedPolicy } from '../../catalog/iam/facts.ts';
import type { IamRole } from '../../model/identity.ts';
import { textOf } from '../../value/access.ts';

/** A shorter policy, such as one that writes DNS records, is common to many programs. */
const MIN_SHARED_ACTIONS = 7;
/** Of the published actions, and of the policy's own. */
const MIN_SHARE_OF_PUBLISHED = 0.6;
const MIN_SHARE_OF_OWN = 0.8;

/** Whether one of the role's policies is a copy, perhaps an old or an edited one, of what the project publishes. */
export function hasCopyOfPolicy(role: IamRole, addon: string): boolean {
  const published = new Set(findPublishedPolicy(addon)?.statements.flatMap(({ actions }) => actions));
  return role.permissions().policies.some(({ author, statements, mayNotApply }) => {
    if (mayNotApply || (author !== 'repository' && author !== 'project')) return false;
    const own = new Set(statements.flatMap(({ actions }) => actions.map(textOf)));
    const shared = [...published].filter((action) => own.has(action)).length;
    return shared >= Math.max(MIN_SHARED_ACTIONS, published.size * MIN_SHARE_OF_PUBLISHED, own.size * MIN_SHARE_OF_OWN);
  });
}
