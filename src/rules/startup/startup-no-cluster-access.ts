import { isCertainlyOff, isOffByDefault, type Declaration } from '../../model/declaration.ts';
import { findDefiningModule, type TerraformModel } from '../../sources/terraform/model.ts';
import type { ModuleCall } from '../../sources/terraform/modules/types.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { code } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import type { TerraformRule } from '../terraform-rule.ts';

/** Source: main.tf of the EKS module, which sets `bootstrap_cluster_creator_admin_permissions = false` from here on. */
const FIRST_MAJOR = 20;
const CREATOR_SWITCH = 'enable_cluster_creator_admin_permissions';
/** Words that show access being granted: by a Terraform resource, the AWS CLI, eksctl or the ConfigMap. */
const ADMITTING_WORDS = ['access_policy_association', 'associate-access-policy', 'access-entry', 'aws-auth'];
const CONFIG_MAP_TYPES = ['kubernetes_config_map', 'kubernetes_config_map_v1', 'kubernetes_config_map_v1_data'];

export const startupNoClusterAccess: TerraformRule = {
  id: 'startup-no-cluster-access',
  summary: 'Terraform installs into a cluster that admits nobody',
  *check({ model, base }) {
    for (const cluster of model.clusters()) {
      const module = findDefiningModule(cluster, model.moduleCalls);
      if (!module || (module.major ?? 0) < FIRST_MAJOR || mayAdmitSomebody(module)) continue;
      if (isOlderCluster(module, model)) continue;
      const part = findFirstReleaseOrManifest(cluster, model);
      if (!part || mayBeAdmittedElsewhere(cluster, model)) continue;
      const { address, header } = module.call;
      yield {
        address,
        subject: 'access',
        // Somebody may have made an entry by hand, and a cluster that an earlier version created admits its creator.
        certain: false,
        advisory: base?.model?.findBlock(address) !== undefined,
        span: header,
        title: 'The cluster admits nobody, so nothing can be installed on it',
        detail:
          `From version ${FIRST_MAJOR} the EKS module gives whoever creates the cluster no access to it. On a new cluster ${code(part.address)} will fail with ` +
          `"the server has asked for the client to provide credentials". Set ${code(`${CREATOR_SWITCH} = true`)}, or list Terraform's role in \`access_entries\`.`,
        noFix: 'Who administers the cluster is for you to decide.',
        related: [{ message: 'This needs access', span: part.at }],
      };
    }
  },
};

function mayAdmitSomebody({ call, newerInputs }: ModuleCall): boolean {
  const creator = call.attribute(CREATOR_SWITCH);
  const { items, hidden, assumed } = listItems(call.attribute('access_entries'));
  return (
    (creator !== undefined && !isCertainlyOff(creator)) ||
    items.length > 0 ||
    hidden !== undefined ||
    assumed ||
    newerInputs.length > 0
  );
}

/** A cluster that is imported, is moved in or uses only the ConfigMap was created in another way, and admits its creator. */
function isOlderCluster({ call }: ModuleCall, { configuration }: TerraformModel): boolean {
  const isAdopted = [...configuration.top.blocks('import'), ...configuration.top.blocks('moved')].some((block) =>
    block.attribute('to')?.reference?.address.startsWith(`${call.address}.aws_eks_cluster.`),
  );
  return isAdopted || textOf(call.attribute('authentication_mode')) === 'CONFIG_MAP';
}

const findFirstReleaseOrManifest = (cluster: Cluster, model: TerraformModel): Declaration | undefined =>
  [...model.installs.filter(({ kind }) => kind === 'helm'), ...model.manifests().items].find(
    (part) => part.target().cluster === cluster && !part.target().guessed && !isOffByDefault(part),
  );

const isAwsAuth = (resource: ResourceInstance): boolean =>
  resource.blocks('metadata').some((metadata) => textOf(metadata.attribute('name')) === 'aws-auth');

function mayBeAdmittedElsewhere(cluster: Cluster, model: TerraformModel): boolean {
  const { configuration, unseen, moduleCalls } = model;
  const types = ['aws_eks_access_entry', 'awscc_eks_access_entry', 'aws_eks_access_policy_association'];
  return (
    configuration.resources(types).length + configuration.disabledResources(types).length > 0 ||
    // Whoever writes `aws-auth` has access from before the upgrade to this version.
    moduleCalls.some(({ subdirectory }) => subdirectory === 'modules/aws-auth') ||
    configuration.resources(CONFIG_MAP_TYPES).some(isAwsAuth) ||
    model.manifests().items.some(({ name }) => textOf(name) === 'aws-auth') ||
    types.some((type) => unseen.mayBeDeclaredElsewhere(type)) ||
    unseen.mayAddTo(cluster, ADMITTING_WORDS) ||
    unseen.scripts().length > 0 ||
    ADMITTING_WORDS.some((word) => unseen.mayBeAppliedByOtherTool(word))
  );
}
