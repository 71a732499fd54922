import { inEksCharts } from '../chart-source.ts';
import { competesTo, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

const elb = (names: string): string[] => actions('elasticloadbalancing', names);

/** The project also documents a policy for `TargetGroupBinding` alone, which has none of these. */
const CREATES_LOAD_BALANCERS = elb('CreateLoadBalancer CreateTargetGroup CreateListener');

/** Source: pkg/deploy, pkg/networking and pkg/targetgroupbinding. */
const PERMISSIONS: PermissionNeeds = {
  account: /^aws-load-balancer-controller(?:-sa)?$/,
  needs: [
    {
      actions: elb('DescribeTargetHealth RegisterTargets DeregisterTargets'),
      consequence: 'target groups will not follow the pods',
    },
    {
      actions: [
        ...CREATES_LOAD_BALANCERS,
        ...elb(`AddTags DescribeListeners DescribeLoadBalancerAttributes DescribeLoadBalancers DescribeTags
          DescribeTargetGroupAttributes DescribeTargetGroups`),
        ...actions('ec2', 'DescribeSecurityGroups DescribeSubnets'),
      ],
      alongside: CREATES_LOAD_BALANCERS,
      consequence: 'no load balancer will become ready',
    },
    // It looks up the zone of each subnet. Source: pkg/networking/subnet_resolver.go.
    {
      actions: ['ec2:DescribeAvailabilityZones'],
      from: '2.2.0',
      alongside: CREATES_LOAD_BALANCERS,
      consequence: 'no load balancer will become ready',
    },
    // ELB began to authorise the tags of a new resource in 2023, whatever the controller's version, and exempted some
    // older accounts. Source: kubernetes-sigs/aws-load-balancer-controller#2692.
    {
      actions: elb('AddTags'),
      resource: 'arn:aws:elasticloadbalancing:*:*:targetgroup/*/*',
      creationTag: 'elbv2.k8s.aws/cluster',
      alongside: CREATES_LOAD_BALANCERS,
      isSurvivable: true,
      consequence: 'ELB will refuse each new target group and load balancer, except in some older accounts',
    },
    {
      actions: elb('DescribeListenerAttributes'),
      from: '2.10.1',
      alongside: CREATES_LOAD_BALANCERS,
      consequence: 'reconciling will fail at each HTTP, HTTPS or TCP listener',
    },
    {
      actions: elb('DescribeListenerAttributes'),
      from: '2.9.0',
      before: '2.10.1',
      alongside: CREATES_LOAD_BALANCERS,
      isSurvivable: true,
      consequence: 'reconciling will fail at each TCP listener',
    },
    {
      actions: elb(`DeleteListener DeleteLoadBalancer DeleteTargetGroup ModifyListener ModifyLoadBalancerAttributes
        ModifyTargetGroup ModifyTargetGroupAttributes`),
      alongside: CREATES_LOAD_BALANCERS,
      isSurvivable: true,
      consequence: 'changing or deleting an Ingress or a Service will fail',
    },
    {
      actions: elb('DeleteRule DescribeRules ModifyRule'),
      alongside: elb('CreateRule'),
      isSurvivable: true,
      consequence: 'the rules of an Ingress will not be kept up to date',
    },
    {
      actions: elb('SetRulePriorities'),
      from: '2.12.0',
      alongside: elb('CreateRule'),
      isSurvivable: true,
      consequence: 'a change that reorders the rules of an Ingress will fail',
    },
    {
      actions: actions(
        'ec2',
        'AuthorizeSecurityGroupIngress CreateTags DeleteSecurityGroup RevokeSecurityGroupIngress',
      ),
      alongside: actions('ec2', 'CreateSecurityGroup'),
      isSurvivable: true,
      consequence: 'the security groups that it makes will not be kept up to date',
    },
    {
      actions: actions('wafv2', 'AssociateWebACL GetWebACLForResource'),
      when: ({ hasObject }) => hasObject(['Ingress'], /\/wafv2-acl-arn=(?!none$)./),
      consequence: 'the web ACL that an Ingress names will not be attached',
    },
  ],
};

export const awsLoadBalancerController: AddonProfile = {
  name: 'aws-load-balancer-controller',
  charts: [inEksCharts('aws-load-balancer-controller')],
  aws: { template: SOLE_ACCOUNT, nickname: /load-?balancer|\b(?:alb|lbc|lb-controller)\b/ },
  permissions: PERMISSIONS,
  credentials: { consequence: 'no load balancer will be created' },
  singleton: competesTo('manage the same load balancers', ['ingressClass'], ['watchNamespace']),
  crds: { groups: ['elbv2.k8s.aws'] },
  crdOptions: { skippableIn: '*' },
  // Source: the comments on `vpcId` and `region` in the chart's values.yaml.
  discoversVpc: true,
  clusterName: {
    paths: [['clusterName']],
    consequence: 'it will pass over the subnets and security groups that are tagged for this cluster',
  },
  // Source: pkg/networking and pkg/annotations/constants.go of kubernetes-sigs/aws-load-balancer-controller.
  region: { path: ['region'], consequence: "it will not find the cluster's VPC, and can create no load balancer" },
  loadBalancers: {
    needsSubnetTagsBefore: '2.13.0',
    ingressPrefix: 'alb.ingress.kubernetes.io/',
    servicePrefix: 'service.beta.kubernetes.io/aws-load-balancer-',
    serviceTypes: ['external', 'nlb-ip'],
    parametersPath: ['ingressClassParams', 'spec'],
    securityGroupFilterKey: 'serviceTargetENISGTags',
  },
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
  // Source: docs/deploy/installation.md.
  compatibility: {
    supported: [
      ['2.0 - 2.1', '1.15', '1.21'],
      ['2.2 - 2.3', '1.16', '1.21'],
      ['2.4', '1.19'],
      ['2.5 - 3', '1.22'],
    ],
    failures: [
      {
        versions: '<2.4.0',
        kubernetes: '>=1.22',
        outcome: 'watches a beta API for Ingresses that is no longer served',
      },
    ],
    imageTags: [['image', 'tag']],
  },
  program: {
    image: 'aws-load-balancer-controller',
    parser: 'pflag',
    featureGateMap: ['controllerConfig', 'featureGates'],
  },
};
