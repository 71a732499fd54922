import {
  annotated,
  association,
  cluster,
  controller,
  installed,
  karpenter,
  karpenterModule,
  serviceAccount,
} from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const autoscaler = (more = '') =>
  cluster() +
  association({ account: '"cluster-autoscaler"' }) +
  installed('cluster-autoscaler', '9.50.1', `autoDiscovery = { clusterName = "shop" }${more}`);
const ELSEWHERE = association({ namespace: '"ingress"' });

testRule('pod-identity-wrong-account', {
  valid: [
    { name: 'the right account', files: cluster() + controller() + association() },
    { name: "another workload's", files: cluster() + controller() + association({ account: '"reports"' }) },
    {
      name: 'a like name with a word of its own',
      files: cluster() + controller() + association({ account: '"alb-logs"' }),
    },
    { name: 'an unknown namespace', files: cluster() + controller() + association({ namespace: 'var.namespace' }) },
    { name: 'a release that has IRSA', files: cluster() + controller(annotated('var.role')) + ELSEWHERE },
    {
      name: 'a release that has its own association too',
      files: cluster() + controller() + ELSEWHERE + association().replace('"this"', '"own"'),
    },
    {
      name: 'an account that Terraform declares',
      files: cluster() + controller() + association({ account: '"alb"' }) + serviceAccount('alb'),
    },
    {
      name: 'another cluster',
      files: cluster() + controller() + ELSEWHERE.replace('module.eks.cluster_name', '"other"'),
    },
    {
      name: 'the name under a key that the chart ignores',
      files: autoscaler('\nserviceAccount = { name = "cluster-autoscaler" }'),
    },
    {
      name: "only the account of the EFS add-on's DaemonSet",
      files: cluster({
        addons:
          'aws-efs-csi-driver = { pod_identity_association = [{ role_arn = var.role, service_account = "efs-csi-node-sa" }] }',
      }),
    },
  ],
  invalid: [
    {
      name: 'another namespace',
      files: cluster() + controller() + ELSEWHERE,
      findings: [{ at: '"ingress"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: "the Karpenter submodule's default namespace",
      files: cluster() + karpenterModule('21.8.0') + karpenter().replace('"kube-system"', '"karpenter"'),
      findings: [{ at: 'module "karpenter"', severity: 'error', message: /run as `karpenter:karpenter`/ }],
      fixed: null,
    },
    {
      name: "an add-on's own association",
      files: cluster({
        addons:
          'aws-ebs-csi-driver = { pod_identity_association = [{ role_arn = var.role, service_account = "csi" }] }',
      }),
      findings: [{ at: '"csi"', severity: 'error' }],
      fixed: null,
    },
    {
      name: "the eks-pod-identity module's policy for it",
      files:
        cluster() +
        controller('name = "lb"') +
        registryModule(
          'role',
          'terraform-aws-modules/eks-pod-identity/aws',
          '2.0.0',
          `attach_aws_lb_controller_policy = true
associations = {
  shop = { cluster_name = module.eks.cluster_name, namespace = "kube-system", service_account = "ingress" }
}`,
        ),
      findings: [{ at: '"ingress"', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'a generated name',
      files: autoscaler(),
      findings: [{ at: '"cluster-autoscaler"', effect: /IAM does not change/ }],
      fixed: [
        [
          '"shop" }\n',
          '"shop" }\n    rbac = {\n      serviceAccount = {\n        name = "cluster-autoscaler"\n      }\n    }\n',
        ],
      ],
    },
  ],
});
