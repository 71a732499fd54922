import { testRule } from '../../support/rule-tester.ts';
import { clusterOn, moduleOn, nodeGroupWith } from '../../support/upgrades.ts';

const nodes = (cluster, version) => clusterOn(cluster) + nodeGroupWith(`version = "${version}"`);
const RELEASE = '"1.31.7-20250620"';
const pinnedImage = (module) =>
  moduleOn(module, '1.32', `eks_managed_node_groups = { a = { ami_release_version = ${RELEASE} } }`);
const proxy = (cluster, version) =>
  moduleOn('21.8.0', cluster, `addons = { kube-proxy = { addon_version = "${version}" } }`);
const finds = (name, files, at, message, base?) => ({
  name,
  files,
  base,
  findings: [{ at, severity: 'error' as const, message }],
  fixed: null,
});

testRule('cluster-version-skew', {
  installs: 'none',
  valid: [
    { name: 'three minors behind', files: nodes('1.34', '1.31') },
    { name: 'a release that the module does not use', files: pinnedImage('21.8.0') },
    {
      name: 'a release of a group without a version',
      files: clusterOn('1.32') + nodeGroupWith(`release_version = ${RELEASE}`),
    },
    {
      name: "Bottlerocket's release",
      files: clusterOn('1.32') + nodeGroupWith('version = "1.32"\nrelease_version = "1.42.0-5ed15786"'),
    },
    {
      name: 'an ignored version',
      files: clusterOn('1.34') + nodeGroupWith('version = "1.28"\nlifecycle {\n ignore_changes = [version]\n}'),
    },
    { name: 'kube-proxy a minor behind', installs: 'checked', files: proxy('1.33', 'v1.32.99-eksbuild.1') },
  ],
  invalid: [
    finds('four minors behind', nodes('1.34', '1.30'), '"1.30"', /too old/),
    finds('three minors behind before 1.28', nodes('1.27', '1.24'), '"1.24"', /2 minors/),
    finds('ahead', nodes('1.33', '1.34'), '"1.34"', /too new/),
    finds('left behind by an upgrade', nodes('1.34', '1.30'), '"1.34"', /too old/, nodes('1.33', '1.30')),
    finds('a release of the former minor', pinnedImage('20.37.2'), RELEASE, /not for Kubernetes 1\.32/),
    finds(
      'a kube-proxy that the catalog lacks',
      proxy('1.33', 'v1.34.99-eksbuild.1'),
      '"v1.34.99-eksbuild.1"',
      /too new/,
    ),
  ],
});
