import {
  addon,
  CLUSTER,
  fargateProfile,
  helmProvider,
  inKubeSystem,
  nodeGroup,
  valuesOf,
} from '../../support/clusters.ts';
import { setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const serverless = CLUSTER + helmProvider() + fargateProfile('"kube-system"');
const mixed = serverless + nodeGroup('web');
const efs = (body = '') => inKubeSystem('aws-efs-csi-driver', '3.1.9', body);
const metrics = (body = '', version = '3.12.2') => inKubeSystem('metrics-server', version, body);
const RELEASE = 'resource "helm_release" "this"';

testRule('fargate-unsupported', {
  valid: [
    {
      name: 'the EFS add-on without privileges',
      files:
        mixed + addon('aws-efs-csi-driver', '{ controller = { containerSecurityContext = { privileged = false } } }'),
    },
    { name: 'DaemonSets that nobody misses', files: serverless + addon('vpc-cni') + addon('kube-proxy') },
    { name: 'the EBS controller serving EC2 nodes', files: mixed + inKubeSystem('aws-ebs-csi-driver', '2.48.0') },
    { name: 'the managed metrics-server', files: serverless + addon('metrics-server') },
    { name: 'another port', files: serverless + metrics(setBlocks({ containerPort: 4443 })) },
    { name: 'another port as an argument', files: serverless + metrics(valuesOf('{ args = ["--secure-port=4443"] }')) },
    { name: 'a chart from before that port', files: serverless + metrics('', '3.8.2') },
    {
      name: 'privileged pods that no profile selects',
      files: CLUSTER + fargateProfile('"kube-system"', '{ k8s-app = "kube-dns" }') + nodeGroup('web') + efs(),
    },
    {
      name: 'pods that opt out of Fargate',
      files:
        mixed + efs(valuesOf('{ controller = { podAnnotations = { "eks.amazonaws.com/compute-type" = "ec2" } } }')),
    },
  ],
  invalid: [
    {
      name: "the EFS add-on's controller, although there are nodes",
      files: mixed + addon('aws-efs-csi-driver'),
      findings: [{ at: 'resource "aws_eks_addon" "aws-efs-csi-driver"', message: /`efs-csi-controller`.*privileged/ }],
      fixed: null,
    },
    {
      name: 'privileged pods, although there are nodes',
      files: mixed + efs(),
      findings: [{ at: RELEASE, severity: 'error', message: /`efs-csi-controller`.*privileged/ }],
      fixed: null,
    },
    {
      name: "the host's network",
      files: serverless + inKubeSystem('aws-load-balancer-controller', '1.13.4', valuesOf('{ hostNetwork = true }')),
      findings: [{ at: 'true', message: /host's network/ }],
      fixed: null,
    },
    {
      name: 'a managed storage driver without nodes',
      files: serverless + addon('aws-efs-csi-driver'),
      findings: [{ at: 'resource "aws_eks_addon" "aws-efs-csi-driver"', severity: 'error', message: /static EFS/ }],
      fixed: null,
    },
    {
      name: "a storage driver's chart without nodes",
      files: serverless + inKubeSystem('aws-ebs-csi-driver', '2.48.0'),
      findings: [{ at: RELEASE, message: /needs EC2 nodes/ }],
      fixed: null,
    },
    {
      name: "the kubelet's port by default",
      files: serverless + metrics(valuesOf('{ replicas = 2 }')),
      findings: [{ at: RELEASE, severity: 'error' }],
      fixed: [['replicas = 2', 'replicas = 2, containerPort = 10251']],
    },
    {
      name: "the kubelet's port by choice",
      files: serverless + metrics(valuesOf('{ containerPort = 10250 }')),
      findings: [{ at: '10250' }],
      fixed: [['10250', '10251']],
    },
  ],
});
