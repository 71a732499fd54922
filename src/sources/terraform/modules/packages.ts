export const EKS_MODULE = 'terraform-aws-modules/eks/aws';
export const IAM_MODULE = 'terraform-aws-modules/iam/aws';
export const POD_IDENTITY_MODULE = 'terraform-aws-modules/eks-pod-identity/aws';
export const BLUEPRINTS_ADDONS = 'aws-ia/eks-blueprints-addons/aws';
export const BLUEPRINTS_ADDON = 'aws-ia/eks-blueprints-addon/aws';
export const CLOUDPOSSE_RELEASE = 'cloudposse/helm-release/aws';

/** The registry modules that we have facts on, each with the oldest version that they cover. */
export const PACKAGES: ReadonlyMap<string, string> = new Map([
  [EKS_MODULE, '18.0.0'],
  [IAM_MODULE, '4.0.0'],
  [POD_IDENTITY_MODULE, '1.0.0'],
  [BLUEPRINTS_ADDONS, '1.0.0'],
  [BLUEPRINTS_ADDON, '1.0.0'],
  [CLOUDPOSSE_RELEASE, '0.1.0'],
]);

/** The registry requires this name of a module's repository. */
export function moduleRepositoryName(name: string): string {
  const [owner, module, provider] = name.split('/');
  return `${owner}/terraform-${provider}-${module}`;
}

export const moduleFactsPath = (name: string): string => `catalog/modules/${name.replaceAll('/', '+')}.json`;
