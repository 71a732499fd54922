import { testRule } from '../../support/rule-tester.ts';
import { clusterOn, moduleOn, nodeGroupWith } from '../../support/upgrades.ts';

const AL2 = 'ami_type = "AL2_x86_64"';
const managed = (kubernetes, body) => moduleOn('20.37.2', kubernetes, `eks_managed_node_groups = { a = { ${body} } }`);
const selfManaged = (module, body = '') => moduleOn(module, '1.33', `self_managed_node_groups = { a = { ${body} } }`);
const nodeClass = (spec) => `${clusterOn('1.33')}
provider "kubectl" {
  host = aws_eks_cluster.main.endpoint
}
resource "kubectl_manifest" "class" {
  yaml_body = yamlencode({ apiVersion = "karpenter.k8s.aws/v1", kind = "EC2NodeClass", metadata = { name = "a" }, spec = { ${spec} } })
}`;
const parameter = (kubernetes) => `"/aws/service/eks/optimized-ami/${kubernetes}/amazon-linux-2/recommended/image_id"`;
const lookUp = (kubernetes) => `data "aws_ssm_parameter" "ami" {\n  name = ${parameter(kubernetes)}\n}\n`;
const search = (owner) =>
  `data "aws_ami" "eks" {\n  owners = ["${owner}"]\n  filter {\n    name = "name"\n    values = ["amazon-eks-node-1.33-v*"]\n  }\n}\n`;
const finds = (name, files, at, severity, base?) => ({ name, files, base, findings: [{ at, severity }], fixed: null });

testRule('cluster-image-family', {
  installs: 'none',
  valid: [
    { name: 'the last version that has it', files: managed('1.32', AL2) + lookUp('1.32') },
    { name: 'Amazon Linux 2023', files: managed('1.33', 'ami_type = "AL2023_x86_64_STANDARD"') },
    { name: 'a group that is held back', files: managed('1.33', `${AL2}, cluster_version = "1.32"`) },
    { name: 'an image of its own', files: managed('1.33', `${AL2}, ami_id = "ami-1"`) },
    { name: 'a choice left to EKS', files: managed('1.33', '') },
    { name: "version 21's default", files: selfManaged('21.8.0') },
    {
      name: 'a node class that selects its own images',
      files: nodeClass('amiFamily = "AL2", amiSelectorTerms = [{ id = "ami-1" }]'),
    },
    { name: "the user's own image under the published name", files: search('self') },
  ],
  invalid: [
    finds('a managed group', managed('1.33', AL2), '"AL2_x86_64"', 'error'),
    finds('an upgrade under it', managed('1.33', AL2), '"1.33"', 'error', managed('1.32', AL2)),
    finds("an older module's default", selfManaged('20.37.2'), 'a', 'error'),
    finds('a group without a version', clusterOn('1.33') + nodeGroupWith(AL2), '"AL2_x86_64"', 'warning'),
    finds(
      'a new group without a version',
      clusterOn('1.33') + nodeGroupWith(AL2),
      '"AL2_x86_64"',
      'error',
      clusterOn('1.33'),
    ),
    finds('an alias', nodeClass('amiSelectorTerms = [{ alias = "al2@latest" }]'), '"al2@latest"', 'error'),
    finds('a family without selectors', nodeClass('amiFamily = "AL2"'), '"AL2"', 'error'),
    finds('an SSM parameter', lookUp('1.33'), parameter('1.33'), 'error'),
    finds('a search by name', search('amazon'), '"amazon-eks-node-1.33-v*"', 'error'),
  ],
});
