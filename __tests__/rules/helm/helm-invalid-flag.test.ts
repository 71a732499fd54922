import { installed } from '../../support/identity.ts';
import { testRule } from '../../support/rule-tester.ts';

const dns = (args, more = '') =>
  `variable "x" {}\n${installed('external-dns', '1.15.0', `extraArgs = [${args}]\n${more}`)}`;
const autoscaler = (args, more = '') =>
  `variable "x" {}\n${installed('cluster-autoscaler', '9.46.6', `autoDiscovery = { clusterName = "shop" }\nextraArgs = { ${args} }\n${more}`)}`;
const balancer = (more) => installed('aws-load-balancer-controller', '1.13.4', `clusterName = "shop"\n${more}`);
const metrics = (args) => installed('metrics-server', '3.12.2', `args = [${args}]`);
const reports = (name, files, at, message, severity: 'error' | 'warning' = 'error') => ({
  name,
  files,
  findings: [{ at, message, severity }],
  fixed: null,
});

testRule('helm-invalid-flag', {
  valid: [
    { name: 'valid flags', files: dns('"--aws-zone-type=public", "--source=crd", "--no-aws-evaluate-target-health"') },
    { name: 'a value in the next argument', files: dns('"--aws-zone-type", "public"') },
    { name: 'an unknown value', files: dns('"--aws-zone-type=${var.x}", "--log-${var.x}=1"') },
    { name: 'an environment variable', files: dns('"--aws-zone-type=$(ZONE)"') },
    { name: 'a flag in each branch', files: dns('var.x ? "--aws-zone-type=public" : "--aws-zone-type=private"') },
    {
      name: 'a flag that an old version defines outside its main file',
      files: autoscaler('skip-nodes-with-system-pods = false', 'image = { tag = "v1.23.0" }'),
    },
    { name: 'a newer image', files: dns('"--brand-new"', 'image = { tag = "v0.99.0" }') },
    { name: 'a fork', files: dns('"--own"', 'image = { repository = "example.com/dns-fork" }') },
    { name: "libraries' flags", files: autoscaler('v = 2, leader-elect-lease-duration = "20s", skip-headers = true') },
    {
      name: 'a repeated flag with a suffix',
      files: autoscaler('balancing-ignore-label_1 = "a", expander = "priority,least-waste"'),
    },
    { name: 'a known gate', files: balancer('controllerConfig = { featureGates = { NLBSecurityGroup = false } }') },
    {
      name: 'a second use, which pflag allows',
      files: metrics('"--metric-resolution=30s", "--kubelet-insecure-tls=true"'),
    },
    { name: 'a value that the schema refuses', files: installed('external-dns', '1.19.0', 'logFormat = "jsno"') },
  ],
  invalid: [
    reports('an unknown flag', dns('"--aws-region=${var.x}"'), '"--aws-region=${var.x}"', /no flag `--aws-region`/),
    reports('a flag of a later version', dns('"--annotation-prefix=a/"'), '"--annotation-prefix=a/"', /added in/),
    reports('a value outside the list', dns('"--aws-zone-type=pubilc"'), '"--aws-zone-type=pubilc"', /mean `public`/),
    reports('a flag that the chart gives too', dns('"--policy=sync"'), '"--policy=sync"', /twice[^]*`policy`/),
    reports('a value after a switch', dns('"--aws-prefer-cname=true"'), '"--aws-prefer-cname=true"', /takes no value/),
    reports('a space', dns('"--aws-zone-type public"'), '"--aws-zone-type public"', /follows a space/),
    reports(
      'a slip in a map',
      autoscaler('scale-down-uneeded-time = "5m"'),
      'scale-down-uneeded-time',
      /mean `--scale-down-unneeded-time`/,
    ),
    reports('a key with an unknown value', autoscaler('aws-region = var.x'), 'aws-region', /no flag/, 'warning'),
    reports('an expander', autoscaler('expander = "priority,cheapest"'), 'expander', /does not take `cheapest`/),
    reports(
      'a gate',
      balancer('controllerConfig = { featureGates = { NLBSecurityGroups = false } }'),
      'NLBSecurityGroups',
      /mean `NLBSecurityGroup`/,
    ),
    reports('a removed flag', metrics('"--logtostderr"'), '"--logtostderr"', /removed after 0.6/, 'warning'),
  ],
});
