import { eks, nodeClass, vpc } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const subnets = (terms) => eks() + nodeClass(`subnetSelectorTerms: [${terms}]`);
const GROUPS = nodeClass('securityGroupSelectorTerms: [{ tags: { discovery: shop } }]');
const tagged = vpc('private_subnet_tags = { discovery = "shop" }');

testRule('discovery-selector-no-match', {
  installs: 'none',
  valid: [
    { name: "the cluster's name", files: subnets('{ tags: { discovery: "${module.eks.cluster_name}" } }') + tagged },
    { name: 'a wildcard', files: subnets('{ tags: { discovery: "s*" } }') + tagged },
    { name: 'a second term', files: subnets('{ tags: { a: b } }, { id: subnet-1 }') + tagged },
    { name: 'the Name tag', files: subnets('{ tags: { Name: shop-private-a } }') + tagged },
    {
      name: 'default tags',
      files: `${subnets('{ tags: { a: b } }')}${tagged}provider "aws" {\ndefault_tags { tags = { a = "b" } }\n}`,
    },
    {
      name: 'a tagged security group',
      files: eks('node_security_group_tags = { discovery = "shop" }') + GROUPS + tagged,
    },
    { name: 'a VPC out of view', files: eks() + GROUPS },
  ],
  invalid: [
    {
      name: 'another value',
      files: subnets('{ tags: { discovery: shop-eks } }') + tagged,
      findings: [{ at: 'discovery', severity: 'warning', message: /No subnet/ }],
      fixed: null,
    },
    {
      name: 'a tag that only subnets have',
      files: eks() + GROUPS + tagged,
      findings: [{ at: 'discovery', message: /No security group/ }],
      fixed: null,
    },
  ],
});
