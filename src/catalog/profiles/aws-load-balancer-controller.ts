import { inEksCharts } from '../chart-source.ts';
import { competesTo, SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const awsLoadBalancerController: AddonProfile = {
  name: 'aws-load-balancer-controller',
  charts: [inEksCharts('aws-load-balancer-controller')],
  aws: { template: SOLE_ACCOUNT, nickname: /load-?balancer|\b(?:alb|lbc|lb-controller)\b/ },
  credentials: { consequence: 'no load balancer will be created' },
  singleton: competesTo('manage the same load balancers', ['ingressClass'], ['watchNamespace']),
  crds: { groups: ['elbv2.k8s.aws'] },
  crdOptions: { skippableIn: '*' },
  // Source: the comments on `vpcId` and `region` in the chart's values.yaml.
  discoversVpc: true,
  isNeededByPods: true,
  // Source: pkg/ingress/model_build_target_group.go of kubernetes-sigs/aws-load-balancer-controller.
  ingressTargets: {
    annotation: 'alb.ingress.kubernetes.io/target-type',
    nodeType: 'instance',
    podType: 'ip',
    defaultTypeKey: 'defaultTargetType',
    classKey: 'ingressClass',
    defaultClass: 'alb',
    parametersKind: 'IngressClassParams',
  },
};
