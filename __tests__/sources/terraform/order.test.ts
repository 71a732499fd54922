import { expect, test } from '@jest/globals';
import { modelOf } from '../../support/model.ts';
import { eksModule, registryModule } from '../../support/modules.ts';

const EKS = eksModule(
  '21.3.1',
  `name = "shop"
   addons = { coredns = {}, vpc-cni = { before_compute = true } }
   eks_managed_node_groups = { web = {} }`,
);

function order(files) {
  const model = modelOf(files);
  const [nodes] = model.clusters()[0].compute().nodeGroups;
  return { model, nodes, install: (name: string) => model.installs.find((each) => each.name === name) };
}

test('inside the EKS module, add-ons wait for compute unless they come before it', () => {
  const { model, nodes, install } = order(EKS);
  expect([model.waitsFor(install('coredns'), nodes), model.waitsFor(install('vpc-cni'), nodes)]).toEqual([true, false]);
  expect(model.waitsFor(nodes, install('coredns'))).toBe(false);
});

test.each([
  ['depends_on = [module.eks]', true],
  ['description = module.eks.cluster_name', false],
  ['description = module.eks.eks_managed_node_groups["web"].node_group_id', true],
  ['description = module.eks.cluster_addons["coredns"].id', true],
  ['depends_on = [time_sleep.settle]', true],
  ['description = module.role.arn', false],
  ['description = module.late.arn', true],
])('a release with %s', (body, waits) => {
  const { model, nodes, install } = order(`${EKS}
    ${registryModule('role', 'acme/role/aws', '1.0.0', 'oidc = module.eks.oidc_provider_arn')}
    ${registryModule('late', 'acme/role/aws', '1.0.0', 'depends_on = [module.eks]')}
    resource "time_sleep" "settle" { depends_on = [module.eks] }
    resource "helm_release" "app" {
      chart = "app"
      ${body}
    }`);
  expect(model.waitsFor(install('app'), nodes)).toBe(waits);
});

test('nodes can wait for an add-on in a local module', () => {
  const { model, nodes, install } = order({
    'main.tf': `resource "aws_eks_cluster" "main" { name = "shop" }
      module "addons" {
        source = "./addons"
        count  = 1
      }
      resource "aws_eks_node_group" "web" {
        cluster_name = aws_eks_cluster.main.name
        depends_on   = [module.addons]
      }`,
    'addons/main.tf': 'resource "aws_eks_addon" "dns" {\n cluster_name = "shop"\n addon_name = "coredns"\n}',
  });
  expect([model.waitsFor(nodes, install('coredns')), model.waitsFor(install('coredns'), nodes)]).toEqual([true, false]);
});

test("a node group's submodule is awaited through its outputs", () => {
  const source = 'terraform-aws-modules/eks/aws//modules/eks-managed-node-group';
  const { model, nodes, install } = order(`${eksModule('21.3.1')}
    ${registryModule('web', source, '21.3.1', 'cluster_name = module.eks.cluster_name')}
    resource "helm_release" "app" {
      chart       = "app"
      description = module.web.node_group_id
    }`);
  expect(model.waitsFor(install('app'), nodes)).toBe(true);
});
