// What a module's source, or a folder's name, tells about whether it may install add-ons.

const wordPattern = (...alternatives: readonly string[]): RegExp =>
  new RegExp(`(?<![a-z])(?:${alternatives.join('|')})s?(?![a-z])`, 'i');

const INSTALLER = wordPattern(
  'add-?on|helm|chart|controller|operator|csi|cni|karpenter|autoscaler|argo-?cd|flux|ingress|istio',
  'cert[-_]manager|external[-_](?:dns|secret)|metrics[-_]server|coredns',
);
const KUBERNETES = wordPattern('eks|k8s|kubernetes');
const IDENTITY = wordPattern('irsa|pod[-_]identity|eks[-_]iam[-_]role');
const OTHER_CLOUD = wordPattern('google|gke|gcp|azure|azurerm|aks|oci|alicloud');
/** Modules for these are often given a cluster, for tags, names or trust, and install nothing on it. */
const AWS_INFRASTRUCTURE = wordPattern(
  'vpc|subnet|network|security[-_]group|sg|kms|iam|irsa|role|policy|pod[-_]identity|oidc|label|tag|remote[-_]state',
  's3|bucket|rds|aurora|elasticache|dynamodb|sqs|sns|ecr|ecs|msk|acm|route53|ssm|bastion|alarm',
  'node|nodegroup|worker|fargate[-_]profile|aws[-_]auth|access[-_]entry|kubeconfig|team',
);

/** The part of a source that names the module: `addons` for `git::https://host/acme/modules.git//eks/addons?ref=v1`. */
export function moduleNameFromSource(written: string): string {
  const source = written.replace(/^tfr:\/\/\/?/, '');
  const segments = source.replace(/\?.*/s, '').split('/').filter(Boolean);
  const isRegistryAddress = /^(?:[\w-]+\.[\w.-]+\/)?[\w-]+\/[\w-]+\/[a-z\d]+(?:\?|$)/.test(source);
  const name = isRegistryAddress && !source.startsWith('github.com/') ? segments.slice(-2).join('-') : segments.at(-1);
  return (name ?? '').replace(/\.git$/, '');
}

export const namesInstaller = (text: string): boolean => INSTALLER.test(text);

export const namesIdentity = (source: string): boolean => IDENTITY.test(moduleNameFromSource(source));

export const mentionsKubernetes = (text: string): boolean => KUBERNETES.test(text);

/** Whether the source is that of a module which evidently installs nothing on an EKS cluster. */
export function installsNothing(source: string): boolean {
  const name = moduleNameFromSource(source);
  if (OTHER_CLOUD.test(source.replace(/^oci:/, ''))) return true;
  // Each of these wraps one AWS service. Only the EKS module itself has add-ons.
  if (/terraform-aws-modules\//.test(source)) return !/^(?:eks-aws|terraform-aws-eks)$/.test(name);
  const isRoleForAnAddon = /^(?:irsa|iam[-_]role)[-_]|(?:irsa|role|iam|policy|pod[-_]identity)(?:-aws)?$/i.test(name);
  return isRoleForAnAddon || (AWS_INFRASTRUCTURE.test(name) && !namesInstaller(name));
}
