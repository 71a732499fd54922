import { addonResource } from '../../support/managed-addons.ts';
import { eksModule } from '../../support/modules.ts';
import { testRule } from '../../support/rule-tester.ts';

const EBS = 'aws-ebs-csi-driver';
const alone = (name, version) => addonResource(name, { addon_version: `"${version}"` });
const on = (kubernetes, name, version) =>
  eksModule(
    '21.8.0',
    `  kubernetes_version = "${kubernetes}"\n\n  addons = {\n    ${name} = { addon_version = "${version}" }\n  }`,
  );
const malformed = (name, files, typed, meant) => ({
  name,
  files,
  findings: [{ at: `"${typed}"`, severity: 'error', message: /is not a version/ }],
  fixed: meant && [[typed, meant]],
});
const lookedUp = (name) =>
  `data "aws_eks_addon_version" "it" {\n  addon_name = "${name}"\n}\n${addonResource('coredns', { addon_version: 'data.aws_eks_addon_version.it.version' })}`;

testRule('addon-version', {
  valid: [
    { name: 'a version that is looked up', files: lookedUp('coredns') },
    { name: 'a build that may be newer than the data', files: alone('coredns', 'v1.11.4-eksbuild.999') },
    { name: 'a patch that may be newer than the data', files: alone('kube-proxy', 'v1.31.99-eksbuild.1') },
    { name: 'a version older than all that are listed', files: alone('coredns', 'v1.6.6-eksbuild.1') },
    { name: 'a word that several add-ons share', installs: 'unchecked', files: addonResource('csi-driver') },
    { name: 'a version that is offered', files: on('1.33', EBS, 'v1.48.0-eksbuild.1') },
    { name: 'kube-proxy behind the cluster', files: on('1.33', 'kube-proxy', 'v1.31.2-eksbuild.3') },
    { name: 'a build newer than the data', files: on('1.33', EBS, 'v1.99.0-eksbuild.1') },
    { name: 'a cluster newer than the data', files: on('1.99', EBS, 'v1.26.0-eksbuild.1') },
    { name: 'a cluster out of view', files: alone(EBS, 'v1.26.0-eksbuild.1') },
    { name: 'an unknown add-on', installs: 'unchecked', files: alone('acme_agent', '1.2') },
    { name: 'a new form on a new version of another add-on', files: alone('metrics-server', 'v9.0.0') },
  ],
  invalid: [
    {
      name: "another add-on's lookup",
      files: lookedUp('kube-proxy'),
      findings: [{ severity: 'error', message: /version of `kube-proxy`/ }],
      fixed: null,
    },
    ...[
      ['ebs-csi', /aws-ebs-csi-driver/],
      ['aws-node', /vpc-cni/],
      ['kube-dns', /coredns/],
      ['karpenter', /Helm chart/],
    ].map(([name, message]) => ({
      name,
      files: addonResource(name),
      findings: [{ at: `"${name}"`, severity: 'warning', message }],
      fixed: null,
    })),
    ...[
      ['coredns', 'v1.11.4-eksbuild.3'],
      ['aws-efs-csi-driver', 'v1.6.0-eksbuild.1'],
    ].map(([name, version]) => ({
      name: `${version}, which was never offered`,
      files: alone(name, version),
      findings: [{ at: `"${version}"`, severity: 'warning', message: /does not offer/ }],
      fixed: null,
    })),
    ...['vpc_cni', 'ebs-csi-driver', 'CoreDNS'].map((name) => ({
      name: `the misspelt name ${name}`,
      files: on('1.33', name, 'v1.0.0-eksbuild.1'),
      findings: [{ at: name, severity: 'warning' as const, message: /misspelling/ }],
      fixed: null,
    })),
    malformed('no v', alone(EBS, '1.48.0-eksbuild.2'), '1.48.0-eksbuild.2', 'v1.48.0-eksbuild.2'),
    malformed(
      'an image tag',
      alone('kube-proxy', 'v1.31.2-minimal-eksbuild.3'),
      'v1.31.2-minimal-eksbuild.3',
      'v1.31.2-eksbuild.3',
    ),
    malformed('no build, on a known cluster', on('1.34', EBS, 'v1.48.0'), 'v1.48.0', 'v1.48.0-eksbuild.2'),
    malformed('no build, on an unknown cluster', alone(EBS, 'v1.48.0'), 'v1.48.0', null),
    malformed('latest', alone('coredns', 'latest'), 'latest', null),
    {
      name: 'too old',
      files: on('1.33', EBS, 'v1.26.0-eksbuild.1'),
      findings: [{ at: '"v1.26.0-eksbuild.1"', severity: 'error', message: /to 1\.29, and refuses/ }],
      fixed: null,
    },
    {
      name: 'too new',
      files: on('1.31', 'kube-proxy', 'v1.33.0-eksbuild.2'),
      findings: [{ at: '"v1.33.0-eksbuild.2"', severity: 'warning', message: /too new/ }],
      fixed: null,
    },
    {
      name: 'an upgrade of the cluster, for which there is another build',
      base: on('1.33', EBS, 'v1.48.0-eksbuild.1'),
      files: on('1.34', EBS, 'v1.48.0-eksbuild.1'),
      findings: [{ at: '"1.34"', severity: 'error' }],
      fixed: [['eksbuild.1', 'eksbuild.2']],
    },
  ],
});
