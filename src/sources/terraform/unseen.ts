// What a Terraform root may do that its model does not show.
import { string, textOf } from '../../value/access.ts';
import type { TerraformModel } from './model.ts';
import type { Unseen, SwitchedKind } from '../../model/model.ts';
import type { Configuration } from '../../terraform/types.ts';
import { mayMatch, flatText } from '../../value/matching.ts';
import { NOT_GIVEN } from '../../value/collections.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isWrittenElsewhere, YAML_OR_SCRIPT } from './elsewhere.ts';
import { POLICY_ATTACHMENT_TYPES } from './iam/attachments.ts';
import { ASSOCIATION_RESOURCE_TYPE } from './iam/associations.ts';
import { resourceTypesForKind, MANIFEST_TYPES } from './kubernetes/objects.ts';
import { hasUnreadManifests } from './kubernetes/rbac.ts';

/** These can do anything to a cluster. */
export const SCRIPT_RESOURCE_TYPES = ['null_resource', 'terraform_data'];
const CLUSTER_TOOLS = /\b(?:kubectl|eksctl|helm|create-addon|create-pod-identity-association)\b/;
const IDENTITY_WORDS = /service-?account|\bsa\b|pod-?identity|role-arn|\bapply\b/i;

function runsScripts(configuration: Configuration): boolean {
  const provisioners = configuration
    .resources(SCRIPT_RESOURCE_TYPES)
    .flatMap((resource) => resource.blocks('provisioner'));
  return provisioners.some((provisioner) => {
    const command = provisioner.attribute('command');
    const text = command && flatText(command);
    return text !== undefined && CLUSTER_TOOLS.test(text) && IDENTITY_WORDS.test(text);
  });
}

/** A resource of these types is switched off only by a default, which a caller may replace. */
export const hasResourceOffByDefault = (types: readonly string[], configuration: Configuration): boolean =>
  configuration
    .disabledResources(types)
    .some(({ block }) => (block.attribute('count') ?? block.attribute('for_each'))?.assumed);

const mayAnnotate = (kind: string, configuration: Configuration): boolean =>
  configuration
    .resources(['kubernetes_annotations'])
    .some((patch) => mayMatch(patch.attribute('kind') ?? NOT_GIVEN, string(kind)));

function mayPatchAccounts(configuration: Configuration): boolean {
  if (configuration.resources(resourceTypesForKind('DefaultServiceAccount')).length > 0) return true;
  if (mayAnnotate('ServiceAccount', configuration)) return true;
  return configuration.resources(MANIFEST_TYPES).some((resource) => {
    const body = resource.attribute('manifest') ?? resource.attribute('yaml_body');
    return body?.kind === 'unknown';
  });
}

const RESOURCE_TYPES: Readonly<Record<SwitchedKind, readonly string[]>> = {
  'managed-addon': ['aws_eks_addon'],
  release: ['helm_release'],
  manifest: MANIFEST_TYPES,
  namespace: resourceTypesForKind('Namespace'),
  'service-account': resourceTypesForKind('ServiceAccount'),
  association: [ASSOCIATION_RESOURCE_TYPE],
  'role-policy': [...POLICY_ATTACHMENT_TYPES.keys()],
};

export const describeUnseen = (
  configuration: Configuration,
  opaqueModules: TerraformModel['opaqueModules'],
  snapshot: Snapshot,
): Unseen => ({
  mayAddTo: (cluster, topics) =>
    configuration.role !== 'root' ||
    configuration.incomplete() ||
    opaqueModules(cluster).length > 0 ||
    runsScripts(configuration) ||
    (configuration.hasDependents() &&
      (topics?.some((word) => isWrittenElsewhere([word], configuration, snapshot)) ?? true)),
  hasPartOffByDefault: (...kinds) =>
    hasResourceOffByDefault(
      kinds.flatMap((kind) => RESOURCE_TYPES[kind]),
      configuration,
    ),
  mayPatchAccounts: () => mayPatchAccounts(configuration),
  mayScriptIdentities: () => runsScripts(configuration),
  mayLabelNodes: () =>
    configuration
      .resources(['kubernetes_labels'])
      .some((labels) => (textOf(labels.attribute('kind')) ?? 'Node') === 'Node'),
  hasUnreadManifests: () => hasUnreadManifests(configuration),
  mayAnnotate: (kind) => mayAnnotate(kind, configuration),
  mayBeDeclaredElsewhere: (...words) => isWrittenElsewhere(words, configuration, snapshot),
  mayBeAppliedByOtherTool: (...words) => isWrittenElsewhere(words, configuration, snapshot, YAML_OR_SCRIPT),
  scripts: () => configuration.resources(SCRIPT_RESOURCE_TYPES),
});
