import { kubectl, objectYaml } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const pool = (key, values, operator = 'In', classKind = 'EC2NodeClass') =>
  kubectl(
    'pool',
    objectYaml(
      'karpenter.sh/v1',
      'NodePool',
      'apps',
      `spec:\n  template:\n    spec:\n      nodeClassRef: { kind: ${classKind}, name: default }\n      requirements:\n        - { key: ${key}, operator: ${operator}, values: [${values}] }`,
    ),
  );
const FAMILY = 'karpenter.k8s.aws/instance-family';
const CATEGORY = 'karpenter.k8s.aws/instance-category';
const TYPE = 'node.kubernetes.io/instance-type';

testRule('scheduling-invalid-requirement', {
  valid: [
    [FAMILY, 'm5, c7i-flex, u-6tb1, p6-b200, mac2-m2pro'],
    [CATEGORY, 'c, inf, hpc'],
    ['karpenter.k8s.aws/instance-size', 'large, xlarge, 48xlarge, metal, metal-24xl'],
    [TYPE, 'm5.large, u7in-16tb.224xlarge'],
    [TYPE, 'INSTANCE_TYPE, "$TYPE", "<type>", ""'],
    [TYPE, 'GPU_INSTANCE, CHANGEME'],
    [TYPE, 'Standard_D2s_v3', 'AKSNodeClass'],
    ['karpenter.sh/capacity-type', 'on-demand, spot, reserved'],
    ['example.com/instance-family', 'general'],
  ].map(([key, values, classKind]) => ({
    name: `${key}: ${values}`,
    installs: 'none',
    files: pool(key, values, 'In', classKind),
  })),
  invalid: [
    { key: FAMILY, values: 'p, g', at: 'p', message: /launch no node.*`instance-category`/ },
    { key: 'eks.amazonaws.com/instance-category', values: 't3', at: 't3', message: /`instance-family`/ },
    { key: FAMILY, values: 'm5.large', at: 'm5.large', message: /instance-type/ },
    { key: 'kubernetes.io/arch', values: 'x86_64', at: 'x86_64', message: /`amd64`/ },
    { key: 'karpenter.sh/capacity-type', values: 'ON_DEMAND', at: 'ON_DEMAND', message: /`on-demand`/ },
    { key: FAMILY, values: 't', operator: 'NotIn', at: 't', message: /excludes nothing/ },
    { key: CATEGORY, values: 'c, t3', at: 't3', message: /other values/, severity: 'notice' },
  ].map(({ key, values, operator, severity = 'warning', ...finding }) => ({
    name: `${key}: ${values}`,
    files: pool(key, values, operator),
    findings: [{ ...finding, severity }],
    fixed: null,
  })),
});
