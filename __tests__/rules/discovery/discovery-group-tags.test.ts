import { autoscaler, eks } from '../../support/infrastructure.ts';
import { testRule } from '../../support/rule-tester.ts';

const groups = (body = '', more = '') =>
  `  self_managed_node_groups = {\n    workers = {\n      max_size = 9\n${body}    }\n${more}  }\n`;
const TAGS = `{
        "k8s.io/cluster-autoscaler/enabled" = "true"
        "k8s.io/cluster-autoscaler/shop"    = "owned"
      }\n`;

testRule('discovery-group-tags', {
  valid: [
    { name: 'tagged', files: eks(groups(`autoscaling_group_tags = ${TAGS}`)) + autoscaler() },
    { name: "the module's tags", files: eks(`${groups()}tags = ${TAGS}`) + autoscaler() },
    { name: 'unknown tags', files: eks(groups('tags = var.tags\n')) + autoscaler() },
    { name: 'a managed group', files: eks(`${groups()}eks_managed_node_groups = { a = {} }`) + autoscaler() },
    { name: 'other tags', files: eks(groups()) + autoscaler('clusterName = "shop", tags = ["Name"]') },
  ],
  invalid: [
    {
      name: 'one group',
      files: eks(groups()) + autoscaler(),
      findings: [{ at: 'workers', severity: 'warning', effect: /starts to add and remove/ }],
      fixed: [['max_size = 9\n', `max_size = 9\n      autoscaling_group_tags = ${TAGS}`]],
    },
    {
      name: 'a choice of groups',
      files: eks(groups('', 'zones = {}\n')) + autoscaler(),
      findings: [{ at: 'workers' }],
      fixed: null,
    },
  ],
});
