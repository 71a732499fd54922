import { registryModule } from './modules.ts';
import { release } from './releases.ts';

export const ANNOTATION = '"eks.amazonaws.com/role-arn"';

export const NODES = `  eks_managed_node_groups = {
    main = {}
  }`;

const AGENT = 'eks-pod-identity-agent = {}';

/** A cluster of the EKS module, with a Helm and a Kubernetes provider that talk to it. */
export const cluster = ({ addons = AGENT, body = NODES, version = '21.8.0' } = {}) => `module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "${version}"

  ${version.startsWith('21') ? 'addons' : 'cluster_addons'} = {
    vpc-cni = { before_compute = true }
    ${addons}
  }

${body}
}

provider "helm" {
  kubernetes = {
    host = module.eks.cluster_endpoint
  }
}

provider "kubernetes" {
  host = module.eks.cluster_endpoint
}
`;

export const fargate = (selector) => `  fargate_profiles = {
    serverless = { selectors = [${selector}] }
  }`;

/** A release in `kube-system` whose values are these lines of an HCL object. */
export const installed = (chart, version, values = '', label = 'this') =>
  release(
    chart,
    version,
    `  namespace = "kube-system"\n\n  values = [yamlencode({\n${values.replace(/^/gm, '    ')}\n  })]`,
    label,
  );

/** The load balancer controller, under `kube-system:aws-load-balancer-controller` unless `account` says otherwise. */
export const controller = (account = '', more = '') =>
  installed(
    'aws-load-balancer-controller',
    '1.13.4',
    ['clusterName = "shop"', 'vpcId = "vpc-1"', 'serviceAccount = {', account.replace(/^/gm, '  '), '}', more].join(
      '\n',
    ),
  );

export const annotated = (arn = 'aws_iam_role.this.arn') => `annotations = { ${ANNOTATION} = ${arn} }`;

export const serviceAccount = (name, annotations = '') => `resource "kubernetes_service_account_v1" "this" {
  metadata {
    name      = "${name}"
    namespace = "kube-system"
    ${annotations}
  }
}
`;

export const role = (policy) => `resource "aws_iam_role" "this" {
  name               = "workload"
  assume_role_policy = ${policy}
}
`;

export const jsonRole = (...statements) => role(`jsonencode({\n    Statement = [${statements.join(', ')}]\n  })`);

export const webIdentity = (condition, effect = 'Allow') => `{
      Effect    = "${effect}"
      Action    = "sts:AssumeRoleWithWebIdentity"
      Principal = { Federated = module.eks.oidc_provider_arn }
      Condition = { ${condition} }
    }`;

export const subject = (values, test = 'StringEquals') =>
  `"${test}" = { "\${module.eks.oidc_provider}:sub" = ${values} }`;

export const podsTrust = (actions = '["sts:AssumeRole", "sts:TagSession"]', more = '') => `{
      Effect    = "Allow"
      Action    = ${actions}
      Principal = { Service = "pods.eks.amazonaws.com" }
      ${more}
    }`;

export const association = ({
  namespace = '"kube-system"',
  account = '"aws-load-balancer-controller"',
  arn = 'aws_iam_role.this.arn',
  more = '',
} = {}) => `resource "aws_eks_pod_identity_association" "this" {
  cluster_name    = module.eks.cluster_name
  namespace       = ${namespace}
  service_account = ${account}
  role_arn        = ${arn}
  ${more}
}
`;

export const karpenterModule = (version, body = '') =>
  registryModule(
    'karpenter',
    'terraform-aws-modules/eks/aws//modules/karpenter',
    version,
    `cluster_name = module.eks.cluster_name\n${body}`,
  );

export const karpenter = (values = '') =>
  installed('karpenter', '1.6.3', `dnsPolicy = "Default"\nsettings = { clusterName = "shop" }\n${values}`);

export const OPAQUE_MODULE = registryModule(
  'platform',
  'acme/platform/aws',
  '1.0.0',
  'cluster = module.eks.cluster_name',
);
