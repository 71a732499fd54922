import { inEksCharts } from '../chart-source.ts';
import { collidesOver, SOLE_ACCOUNT } from '../profile-parts.ts';
import { actions, type PermissionNeeds } from '../iam/needs.ts';
import type { AddonProfile } from '../profile.ts';

const ATTACHES_INTERFACES = actions('ec2', 'AssignPrivateIpAddresses AttachNetworkInterface CreateNetworkInterface');

/** Source: pkg/awsutils. */
const PERMISSIONS: PermissionNeeds = {
  account: /^aws-node$/,
  needs: [
    { actions: ['ec2:DescribeNetworkInterfaces'], consequence: 'it will not start, and nodes will not become ready' },
    {
      actions: actions('ec2', 'AssignPrivateIpAddresses AssignIpv6Addresses'),
      anyOf: true,
      consequence: 'pods will get no addresses',
    },
    // In IPv6 mode it uses only the node's first interface.
    {
      actions: [
        ...ATTACHES_INTERFACES,
        ...actions(
          'ec2',
          `DeleteNetworkInterface DescribeInstances DetachNetworkInterface ModifyNetworkInterfaceAttribute
           UnassignPrivateIpAddresses`,
        ),
      ],
      alongside: ATTACHES_INTERFACES,
      isSurvivable: true,
      consequence: "it cannot grow and shrink a node's pool of IPv4 addresses",
    },
  ],
};

export const vpcCni: AddonProfile = {
  name: 'vpc-cni',
  charts: [inEksCharts('aws-vpc-cni')],
  managed: { account: { namespace: 'kube-system', name: 'aws-node' }, hasStableVersionForm: true },
  aws: { template: SOLE_ACCOUNT, nickname: /vpc-cni/ },
  permissions: PERMISSIONS,
  singleton: collidesOver('the `aws-node` DaemonSet', ['nameOverride'], ['fullnameOverride']),
  isAwsCni: true,
  // Source: EKS's error "Updating VPC-CNI can only go up or down 1 minor version at a time".
  compatibility: { upgradesOneMinorAtATime: true },
  isNodeLocal: true,
  isNeededByPods: true,
};
