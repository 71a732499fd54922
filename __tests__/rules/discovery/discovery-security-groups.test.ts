import { eks, loadBalancerController, nodeClass } from '../../support/infrastructure.ts';
import { fluxController } from '../../support/joins.ts';
import { testRule } from '../../support/rule-tester.ts';

const GROUP = 'eks_managed_node_groups = { a = { attach_cluster_primary_security_group = true } }\n';
const TAG = '{ discovery = "shop" }';
const selecting = nodeClass('securityGroupSelectorTerms: [{ tags: { discovery: "${module.eks.cluster_name}" } }]');
const controller = loadBalancerController();

testRule('discovery-security-groups', {
  valid: [
    { name: 'no controller', files: eks(GROUP), installs: 'none' },
    { name: 'no node security group', files: eks(`${GROUP}create_node_security_group = false`) + controller },
    {
      name: 'the tag taken away',
      files: eks(`${GROUP}node_security_group_tags = { "kubernetes.io/cluster/shop" = null }`) + controller,
    },
    { name: 'a filter', files: eks(GROUP) + loadBalancerController('1.11.0', 'serviceTargetENISGTags = "a=b"') },
    { name: "a tag of the nodes' group", files: eks(`node_security_group_tags = ${TAG}`) + selecting + controller },
    {
      name: 'an untagged primary group',
      files: eks(`tags = ${TAG}\ncreate_primary_security_group_tags = false`) + selecting + controller,
    },
  ],
  invalid: [
    {
      name: 'a node group',
      files: eks(GROUP) + controller,
      findings: [{ at: 'true', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'a controller in Flux',
      files: { 'infra/main.tf': eks(GROUP), 'apps/lb.yaml': fluxController() },
      findings: [{ at: 'true' }],
      fixed: null,
    },
    {
      name: 'a node class',
      files: eks(`tags = ${TAG}`) + selecting + controller,
      findings: [{ at: 'discovery', message: /selects two/ }],
      fixed: null,
    },
  ],
});
