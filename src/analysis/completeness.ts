// Whether what is missing could come from somewhere out of view.
import type { Cluster } from '../model/cluster.ts';
import { NOT_GIVEN } from '../value/collections.ts';
import { MANIFEST_TYPES, resourceTypesForKind } from '../sources/terraform/kubernetes/objects.ts';
import { flatText, mayMatch } from '../value/matching.ts';
import type { Model } from '../model/model.ts';
import type { Configuration } from '../terraform/types.ts';
import { string } from '../value/access.ts';

/** These can do anything to a cluster. */
const SCRIPT_RESOURCE_TYPES = ['null_resource', 'terraform_data'];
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

/** Nothing that we cannot read can add to the cluster from this configuration. */
export const isConfigurationFullyRead = (cluster: Cluster, { configuration }: Model): boolean =>
  configuration.role === 'root' &&
  !configuration.incomplete() &&
  cluster.opaqueModules().length === 0 &&
  !runsScripts(configuration);

/** All that gives this cluster's pods an identity should be here. */
export const isClusterFullyDeclared = (cluster: Cluster, model: Model): boolean =>
  cluster.definition !== undefined && isConfigurationFullyRead(cluster, model);

/** A resource of these types is switched off only by a default, which a caller may replace. */
export const hasResourceOffByDefault = (types: readonly string[], { configuration }: Model): boolean =>
  configuration
    .disabledResources(types)
    .some(({ block }) => (block.attribute('count') ?? block.attribute('for_each'))?.assumed);

/** Something may create or annotate a service account that `listDeclaredAccounts` does not list. */
export function mayPatchAccounts({ configuration }: Model): boolean {
  if (configuration.resources(resourceTypesForKind('DefaultServiceAccount')).length > 0) return true;
  const patches = configuration.resources(['kubernetes_annotations']);
  if (patches.some((patch) => mayMatch(patch.attribute('kind') ?? NOT_GIVEN, string('ServiceAccount')))) return true;
  return configuration.resources(MANIFEST_TYPES).some((resource) => {
    const body = resource.attribute('manifest') ?? resource.attribute('yaml_body');
    return body?.kind === 'unknown';
  });
}
