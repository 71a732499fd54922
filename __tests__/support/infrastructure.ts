// A cluster named "shop" from the EKS module, its VPC, and Karpenter's node class.
import { kubectl, objectYaml } from './objects.ts';

const registryModule = (label, source, version, body) => `module "${label}" {
  source  = "${source}"
  version = "${version}"

${body}
}
`;

export const eks = (body = '', version = '21.8.0') =>
  registryModule(
    'eks',
    'terraform-aws-modules/eks/aws',
    version,
    `  ${version.startsWith('21') ? 'name' : 'cluster_name'} = "shop"\n\n  vpc_id = module.vpc.vpc_id\n\n${body}`.trimEnd(),
  );

export const SUBNETS = '  public_subnets  = ["10.0.0.0/24"]\n  private_subnets = ["10.0.1.0/24"]';

export const vpc = (body = '') =>
  registryModule('vpc', 'terraform-aws-modules/vpc/aws', '6.0.1', `${SUBNETS}\n\n${body}`.trimEnd());

export const karpenterModule = (body = '', version = '21.8.0') =>
  registryModule(
    'karpenter',
    'terraform-aws-modules/eks/aws//modules/karpenter',
    version,
    `cluster_name = module.eks.cluster_name\n${body}`,
  );

export const nodeClassYaml = (spec) =>
  objectYaml('karpenter.k8s.aws/v1', 'EC2NodeClass', 'general', `spec:\n  ${spec}`);

export const nodeClass = (spec) => kubectl('class', nodeClassYaml(spec));

export const NODE_ROLE =
  'resource "aws_iam_role" "nodes" {\n  name = "shop-nodes"\n  assume_role_policy = var.trust\n}\n';

export const chart = (name, repository, version, values) => `resource "helm_release" "this" {
  name       = "${name}"
  namespace  = "kube-system"
  repository = "${repository}"
  chart      = "${name}"
  version    = "${version}"
  values     = [yamlencode(${values})]
}
`;

export const karpenter = (settings) =>
  chart('karpenter', 'oci://public.ecr.aws/karpenter', '1.6.3', `{ settings = { ${settings} } }`);

export const autoscaler = (discovery = 'clusterName = module.eks.cluster_name') =>
  chart(
    'cluster-autoscaler',
    'https://kubernetes.github.io/autoscaler',
    '9.50.1',
    `{ autoDiscovery = { ${discovery} } }`,
  );

export const loadBalancerController = (version = '1.11.0', values = '') =>
  chart(
    'aws-load-balancer-controller',
    'https://aws.github.io/eks-charts',
    version,
    `{ clusterName = "shop", ${values} }`,
  );
