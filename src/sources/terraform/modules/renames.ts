// What a name became. The facts show that one name went and another came, but not that they are the same thing.
import { EKS_MODULE, IAM_MODULE } from './packages.ts';
import type { ModuleCall } from './types.ts';

type Kind = 'inputs' | 'outputs';

interface Renames extends Partial<Record<Kind, Readonly<Record<string, string>>>> {
  readonly package: string;
  readonly subdirectories: readonly string[];
  /** The first major with the new names. */
  readonly major: number;
}

const withoutClusterPrefix = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [`cluster_${name}`, name]));

const IAM_ROLE_OUTPUTS = { iam_role_arn: 'arn', iam_role_name: 'name', iam_role_unique_id: 'unique_id' };
const IAM_ROLE_INPUTS = {
  create_role: 'create',
  role_name: 'name',
  role_path: 'path',
  role_description: 'description',
  role_permissions_boundary_arn: 'permissions_boundary',
};

/** Sources: docs/UPGRADE-20.0.md and docs/UPGRADE-21.0.md of the EKS module, docs/UPGRADE-6.0.md of the IAM module. */
export const MODULE_RENAMES: readonly Renames[] = [
  {
    package: EKS_MODULE,
    subdirectories: [''],
    major: 21,
    inputs: {
      cluster_version: 'kubernetes_version',
      create_cluster_primary_security_group_tags: 'create_primary_security_group_tags',
      create_cluster_security_group: 'create_security_group',
      ...withoutClusterPrefix('name', 'addons', 'addons_timeouts', 'timeouts', 'identity_providers', 'compute_config'),
      ...withoutClusterPrefix('enabled_log_types', 'force_update_version', 'upgrade_policy', 'zonal_shift_config'),
      ...withoutClusterPrefix('endpoint_private_access', 'endpoint_public_access', 'endpoint_public_access_cidrs'),
      ...withoutClusterPrefix('ip_family', 'service_ipv4_cidr', 'service_ipv6_cidr', 'remote_network_config'),
      ...withoutClusterPrefix('additional_security_group_ids', 'security_group_id', 'security_group_name'),
      ...withoutClusterPrefix('security_group_use_name_prefix', 'security_group_description', 'security_group_tags'),
      ...withoutClusterPrefix('security_group_additional_rules', 'encryption_config', 'encryption_policy_name'),
      ...withoutClusterPrefix('encryption_policy_use_name_prefix', 'encryption_policy_description'),
      ...withoutClusterPrefix('encryption_policy_path', 'encryption_policy_tags'),
    },
  },
  {
    package: EKS_MODULE,
    subdirectories: ['modules/eks-managed-node-group', 'modules/self-managed-node-group'],
    major: 21,
    inputs: { cluster_version: 'kubernetes_version' },
  },
  {
    package: EKS_MODULE,
    subdirectories: ['modules/karpenter'],
    major: 20,
    inputs: {
      create_irsa: 'create_iam_role',
      irsa_name: 'iam_role_name',
      irsa_use_name_prefix: 'iam_role_use_name_prefix',
      irsa_path: 'iam_role_path',
      irsa_description: 'iam_role_description',
      irsa_max_session_duration: 'iam_role_max_session_duration',
      irsa_permissions_boundary_arn: 'iam_role_permissions_boundary_arn',
      irsa_tags: 'iam_role_tags',
      irsa_policy_name: 'iam_policy_name',
      irsa_ssm_parameter_arns: 'ami_id_ssm_parameter_arns',
      policies: 'iam_role_policies',
      iam_role_arn: 'node_iam_role_arn',
      iam_role_additional_policies: 'node_iam_role_additional_policies',
      iam_role_attach_cni_policy: 'node_iam_role_attach_cni_policy',
    },
    outputs: {
      irsa_name: 'iam_role_name',
      irsa_arn: 'iam_role_arn',
      irsa_unique_id: 'iam_role_unique_id',
      role_name: 'node_iam_role_name',
      role_arn: 'node_iam_role_arn',
      role_unique_id: 'node_iam_role_unique_id',
    },
  },
  {
    package: IAM_MODULE,
    subdirectories: ['modules/iam-role-for-service-accounts'],
    major: 6,
    inputs: {
      ...IAM_ROLE_INPUTS,
      role_policy_arns: 'policies',
      ebs_csi_kms_cmk_ids: 'ebs_csi_kms_cmk_arns',
      assume_role_condition_test: 'trust_condition_test',
    },
    outputs: IAM_ROLE_OUTPUTS,
  },
  {
    package: IAM_MODULE,
    subdirectories: ['modules/iam-role'],
    major: 6,
    inputs: IAM_ROLE_INPUTS,
    outputs: IAM_ROLE_OUTPUTS,
  },
];

/** Source: docs/UPGRADE-6.0.md of the IAM module. */
export const MOVED_IAM_SUBDIRECTORIES: ReadonlyMap<string, string> = new Map([
  ['modules/iam-role-for-service-accounts-eks', 'modules/iam-role-for-service-accounts'],
  ['modules/iam-assumable-role', 'modules/iam-role'],
  ['modules/iam-assumable-role-with-oidc', 'modules/iam-role'],
  ['modules/iam-assumable-role-with-saml', 'modules/iam-role'],
  ['modules/iam-github-oidc-role', 'modules/iam-role'],
  ['modules/iam-github-oidc-provider', 'modules/iam-oidc-provider'],
  ['modules/iam-group-with-policies', 'modules/iam-group'],
]);

/** The new name of an input or output, and the major that brought it. */
export function findModuleRename(
  module: ModuleCall,
  kind: Kind,
  name: string,
): { name: string; major: number } | undefined {
  for (const { package: owner, subdirectories, major, [kind]: names = {} } of MODULE_RENAMES) {
    const applies = owner === module.package && subdirectories.includes(module.subdirectory);
    const renamed = Object.hasOwn(names, name) ? names[name] : undefined;
    if (applies && renamed) return { name: renamed, major };
  }
  return undefined;
}
