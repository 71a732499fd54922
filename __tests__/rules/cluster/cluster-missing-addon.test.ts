import { registryModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';
import { moduleOn } from '../../support/upgrades.ts';

const NODES = 'eks_managed_node_groups = { a = {} }';
const withAddons = (addons, compute = NODES) =>
  moduleOn('21.8.0', '1.34', `name = "shop"\naddons = { ${addons} }\n${compute}`);
const BARE = withAddons('vpc-cni = {}');
const before21 = moduleOn('20.37.2', '1.34', `cluster_name = "shop"\ncluster_addons = { vpc-cni = {} }\n${NODES}`);
const finds = (name, files, severity, message, base?) => ({
  name,
  files,
  base,
  findings: [{ at: 'module "eks"', severity, message }],
  fixed: null,
});

testRule('cluster-missing-addon', {
  valid: [
    { name: 'both are listed', files: withAddons('vpc-cni = {}, coredns = {}, kube-proxy = {}') },
    { name: 'the default add-ons', files: before21 },
    { name: 'a cluster from before version 21', base: before21, files: BARE },
    { name: 'Auto Mode', files: withAddons('vpc-cni = {}', `${NODES}\ncompute_config = { enabled = true }`) },
    {
      name: 'Fargate needs no kube-proxy',
      files: withAddons('coredns = {}', 'fargate_profiles = { a = { selectors = [{ namespace = "*" }] } }'),
    },
    {
      name: 'a module that may add them',
      files: BARE + registryModule('more', 'acme/addons/aws', '1.0.0', 'cluster = module.eks.cluster_name'),
    },
    { name: 'a script that names them', files: { 'main.tf': BARE, 'addons.sh': 'install coredns kube-proxy' } },
  ],
  invalid: [
    finds('a new cluster', BARE, 'error', /`coredns` and `kube-proxy`/, 'locals {}'),
    finds('without a base', withAddons('vpc-cni = {}, coredns = {}'), 'warning', /installs `kube-proxy` on/),
  ],
});
