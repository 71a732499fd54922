import {
  annotated,
  association,
  cluster,
  controller,
  fargate,
  karpenter,
  karpenterModule,
  NODES,
  OPAQUE_MODULE,
} from '../../support/identity.ts';
import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const bare = (options = {}) => cluster({ addons: '', ...options });
const ASSOCIATION = 'resource "aws_eks_pod_identity_association" "this"';
const addon = (name, more = '') =>
  `resource "aws_eks_addon" "more" {\n  cluster_name = module.eks.cluster_name\n  addon_name = ${name}\n  ${more}\n}\n`;

testRule('pod-identity-no-agent', {
  valid: [
    { name: "the module's add-on", files: cluster() + association() },
    { name: 'an add-on resource', files: bare() + association() + addon('"eks-pod-identity-agent"') },
    { name: 'an add-on that is unknown', installs: 'unchecked', files: bare() + association() + addon('var.addon') },
    {
      name: 'an agent that is off only by default',
      files: `variable "on" {\n  default = false\n}\n${bare()}${association()}${addon('"eks-pod-identity-agent"', 'count = var.on ? 1 : 0')}`,
    },
    {
      name: 'the agent from Helm',
      installs: 'unchecked',
      files: `${bare()}${association()}resource "helm_release" "agent" {\n  name = "agent"\n  chart = "./eks-pod-identity-agent"\n}\n`,
    },
    { name: 'Auto Mode', files: bare({ body: `${NODES}\n  compute_config = { enabled = true }` }) + association() },
    { name: 'a cluster that is defined elsewhere', installs: 'none', files: association() },
    { name: 'a module that may add it', files: bare() + association() + OPAQUE_MODULE },
    { name: 'an account that has IRSA too', files: bare() + association() + controller(annotated('var.role')) },
    { name: "a module's default, with no release in view", files: bare() + karpenterModule('21.8.0') },
    { name: 'module 20, which associates nothing', files: bare() + karpenterModule('20.37.2') + karpenter() },
    { name: 'a cluster without nodes', files: bare({ body: fargate('{ namespace = "*" }') }) + association() },
  ],
  invalid: [
    { name: 'a resource', files: bare() + association() + controller(), at: ASSOCIATION, severity: 'error' as const },
    { name: 'pods that are not in view', files: bare() + association(), at: ASSOCIATION, severity: 'warning' as const },
    {
      name: "the Karpenter submodule's default",
      files: bare() + karpenterModule('21.8.0') + karpenter(),
      at: 'module "karpenter"',
    },
    {
      name: "an add-on's own association",
      files: cluster({
        addons:
          'aws-ebs-csi-driver = { pod_identity_association = [{ role_arn = var.role, service_account = "ebs-csi-controller-sa" }] }',
      }),
      at: '{ role_arn = var.role, service_account = "ebs-csi-controller-sa" }',
    },
    {
      name: 'the eks-pod-identity module, with defaults',
      files:
        bare() +
        registryModule(
          'web',
          'terraform-aws-modules/eks-pod-identity/aws',
          '2.0.0',
          'association_defaults = { namespace = "web", service_account = "web" }\nassociations = { shop = { cluster_name = module.eks.cluster_name } }',
        ),
      at: 'shop',
    },
  ].map(({ name, files, ...finding }) => ({ name, files, findings: [finding], fixed: null })),
});
