import { classifyWrittenArn } from '../model/identity.ts';
import type { Model } from '../model/model.ts';
import { unreadPermissions } from '../model/permissions.ts';

/**
 * A model for a source that sees only part of a cluster. What is not given counts as out of view, so that no rule
 * reports it as missing.
 */
export const createPartialModel = (known: Pick<Model, 'tool' | 'installs'> & Partial<Model>): Model => ({
  clusters: () => [...new Set(known.installs.map((install) => install.target().cluster))],
  karpenterSupport: () => [],
  manifests: () => ({ items: [], unread: [] }),
  identities: {
    associations: () => [],
    findRole: () => undefined,
    roles: () => [],
    identifyRole: () => undefined,
    nodePermissions: () => unreadPermissions('the role is not in view'),
    classifyNonRoleArn: classifyWrittenArn,
    hasOnlyNodePolicies: () => false,
  },
  unseen: {
    mayAddTo: () => true,
    hasPartOffByDefault: () => true,
    mayPatchAccounts: () => true,
    mayLabelNodes: () => true,
    hasUnreadManifests: () => true,
    mayAnnotate: () => true,
    mayBeDeclaredElsewhere: () => true,
    mayBeAppliedByOtherTool: () => true,
    scripts: () => [],
  },
  findBlock: (address) => known.installs.find(({ block }) => block.address === address)?.block,
  isEmptyClusterId: () => false,
  waitsFor: () => false,
  mayWaitFor: () => true,
  ...known,
});
