import { release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const r = String.raw;
const lbc = (sets, more = '') =>
  release('aws-load-balancer-controller', '1.13.4', setBlocks({ clusterName: 'shop', ...sets }) + more);
const certManager = (body) => release('cert-manager', 'v1.18.2', body);
const nginx = (sets) => release('ingress-nginx', '4.11.3', setBlocks(sets));
const dns = (body) => release('external-dns', '1.15.0', body);
const unknownChart = (body) =>
  `resource "helm_release" "app" {\n  name       = "app"\n  repository = "https://charts.example.com"\n  chart      = "app"\n\n${body}\n}\n`;
const entry = (channel, name, value, more = '') =>
  `  ${channel} {\n    name  = "${name}"\n    value = ${value}${more}\n  }`;
const ROLE = 'serviceAccount.annotations.eks.amazonaws.com/role-arn';
const ESCAPED_ROLE = r`serviceAccount.annotations.eks\\.amazonaws\\.com/role-arn`;
const SCRAPE = r`podAnnotations.prometheus\\.io/scrape`;
const ON_SPOT = 'nodeSelector.spot';

testRule('helm-set-syntax', {
  valid: [
    { name: 'a needless backslash before a slash', files: lbc({ [r`podAnnotations.example\\.com\\/team`]: 'a' }) },
    ...[r`join("\\,", var.x)`, '"{${join(",", var.x)}}"', r`replace(join(",", var.x), ",", "\\,")`].map((value) => ({
      name: `an unknown list in ${value}`,
      installs: 'unchecked' as const,
      files: `variable "x" {}\n${unknownChart(entry('set', 'hosts', value))}`,
    })),
    { name: 'escaped dots, and dots in a value', files: lbc({ [ESCAPED_ROLE]: 'a.b.c' }) },
    { name: 'a list in braces', files: dns(setBlocks({ domainFilters: '{a.example,b.example}' })) },
    { name: 'an escaped comma', files: certManager(setBlocks({ dns01RecursiveNameservers: r`a:53\\,b:53` })) },
    { name: 'real booleans and numbers', files: lbc({ enableShield: false, replicaCount: 3 }) },
    {
      name: 'an annotation that the template quotes',
      files: nginx({ 'controller.service.annotations.internal': true }),
    },
    { name: 'type = "string"', files: lbc({}, `\n${entry('set', ON_SPOT, '"true"', '\n    type = "string"')}`) },
    { name: 'a second key after a comma that the chart reads', files: lbc({ replicaCount: '2,region=eu-west-1' }) },
    {
      name: 'an unknown value where a list is wanted',
      files: `variable "v" {}\n${dns(entry('set', 'domainFilters', 'var.v'))}`,
    },
    {
      name: 'nested annotations of an unknown chart',
      installs: 'unchecked',
      files: unknownChart(setBlocks({ 'annotations.service.team': 'a' })),
    },
    {
      name: 'a boolean annotation of an unknown chart',
      installs: 'unchecked',
      files: unknownChart(setBlocks({ [SCRAPE]: true })),
    },
    {
      name: 'quotes that the template hands to YAML',
      files: nginx({ [r`controller.service.annotations.\"a\\.io/b\"`]: 'x' }),
    },
    {
      name: 'a literal entry',
      installs: 'unchecked',
      files: unknownChart('  set = [{ name = "a", value = "x,y", type = "literal" }]'),
    },
    { name: 'a joined list in set_list', files: dns(entry('set_list', 'domainFilters', '["a.example,b.example"]')) },
    {
      name: 'set_wo with a revision',
      installs: 'unchecked',
      files: unknownChart('  set_wo = [{ name = "a", value = "b" }]\n  set_wo_revision = 2'),
    },
    {
      name: "a toleration's value typed as a string",
      files: dns(entry('set', 'tolerations[0].value', '"true"', '\n    type  = "string"')),
    },
  ],
  invalid: [
    ...[r`eks\\amazonaws\\com`, r`eks.\\amazonaws.\\com`, r`eks\\.amazonaws\\com`].map((domain) => ({
      name: `backslashes before letters in ${domain}`,
      files: lbc({ [`serviceAccount.annotations.${domain}/role-arn`]: 'arn' }),
      findings: [
        { at: `"serviceAccount.annotations.${domain}/role-arn"`, severity: 'error', message: /escapes no dot/ },
      ],
      fixed: [[domain, r`eks\\.amazonaws\\.com`]],
    })),
    {
      name: 'an unknown list that is joined',
      files: `variable "x" {}\n${certManager(entry('set', 'podAnnotations.zones', 'join(",", var.x)'))}`,
      findings: [{ at: 'join(",", var.x)', severity: 'warning', message: /two items or more/ }],
      fixed: [['","', r`"\\,"`]],
    },
    {
      name: 'a list that is joined where the chart wants a list',
      files: `locals {\n  zones = ["a.test", "b.test"]\n}\n${dns(entry('set', 'domainFilters', 'join(",", local.zones)'))}`,
      findings: [{ at: 'join(",", local.zones)', severity: 'error' }],
      fixed: [['join(",", local.zones)', '"{${join(",", local.zones)}}"']],
    },
    ...[
      ['dots', ROLE],
      ['one dot of two', r`serviceAccount.annotations.eks\\.amazonaws.com/role-arn`],
      ['dots escaped twice', r`serviceAccount.annotations.eks\\\\.amazonaws\\\\.com/role-arn`],
      ['dots in quotes', r`serviceAccount.annotations.\"eks.amazonaws.com/role-arn\"`],
      ['dots in brackets', r`serviceAccount.annotations[\"eks.amazonaws.com/role-arn\"]`],
      ['quotes around an escaped key', r`serviceAccount.annotations.\"eks\\.amazonaws\\.com/role-arn\"`],
    ].map(([name, typed]) => ({
      name,
      files: lbc({ [typed]: 'arn' }),
      findings: [{ at: `"${typed}"`, severity: 'error' }],
      fixed: [[typed, ESCAPED_ROLE]],
    })),
    {
      name: 'a qualified name in an unknown chart',
      files: unknownChart(setBlocks({ 'resources.limits.nvidia.com/gpu': 1 })),
      findings: [{ at: '"resources.limits.nvidia.com/gpu"' }],
      fixed: [['nvidia.com', r`nvidia\\.com`]],
    },
    {
      name: 'no fix for a selector that may have been meant to nest',
      files: lbc({ 'nodeSelector.matchLabels.pool': 'system' }),
      findings: [{ at: '"nodeSelector.matchLabels.pool"' }],
      fixed: null,
    },
    {
      name: 'a key of the chart that has a dot',
      files: unknownChart(`  version = "8.5.1"\n\n${setBlocks({ 'grafana.ini.server.domain': 'a.example' })}`)
        .replace('https://charts.example.com', 'https://grafana.github.io/helm-charts')
        .replaceAll('= "app"', '= "grafana"'),
      findings: [{ at: '"grafana.ini.server.domain"', message: /`grafana.ini` is one key/ }],
      fixed: [['grafana.ini', r`grafana\\.ini`]],
    },
    {
      name: "an entry of a module's list",
      files: `module "addons" {\n  source  = "aws-ia/eks-blueprints-addons/aws"\n  version = "1.21.0"\n\n  enable_metrics_server = true\n  metrics_server = {\n    set = [{ name = "nodeSelector.kubernetes.io/os", value = "linux" }]\n  }\n}\n`,
      findings: [{ at: '"nodeSelector.kubernetes.io/os"', effect: /replaces the pods/ }],
      fixed: [['kubernetes.io', r`kubernetes\\.io`]],
    },
    {
      name: 'a comma that fails',
      files: certManager(setBlocks({ dns01RecursiveNameservers: 'a:53,b:53,c:53' })),
      findings: [{ at: '"a:53,b:53,c:53"', severity: 'error', message: /apply fails/ }],
      fixed: [['a:53,b:53,c:53', r`a:53\\,b:53\\,c:53`]],
    },
    {
      name: 'a comma that cuts silently',
      files: lbc({ 'podAnnotations.tags': 'team=a,env=b' }),
      findings: [{ at: '"team=a,env=b"', message: /without an error/ }],
      fixed: [['a,env', r`a\\,env`]],
    },
    {
      name: 'a join',
      files: certManager(entry('set', 'dns01RecursiveNameservers', 'join(",", ["a:53", "b:53", "c:53"])')),
      findings: [{ at: 'join(",", ["a:53", "b:53", "c:53"])' }],
      fixed: [['join(","', r`join("\\,"`]],
    },
    {
      name: 'a comma between unknown parts',
      files: `variable "a" {}\n${lbc({ 'podAnnotations.subnets': '${var.a},${var.a}' })}`,
      findings: [{ at: '"${var.a},${var.a}"' }],
      fixed: [['},$', r`}\\,$`]],
    },
    {
      name: 'commas where the chart wants a list',
      files: dns(setBlocks({ domainFilters: 'a.example,b.example' })),
      findings: [{ at: '"a.example,b.example"', message: /wants a list/ }],
      fixed: [['a.example,b.example', '{a.example,b.example}']],
    },
    {
      name: 'no fix when a list may have been meant',
      files: unknownChart(setBlocks({ hosts: 'a,b' })),
      findings: [{ at: '"a,b"' }],
      fixed: null,
    },
    {
      name: 'a secret with a comma, which is not shown',
      files: certManager(entry('set_sensitive', 'dns01RecursiveNameservers', '"hunter,two"')),
      findings: [{ at: '"dns01RecursiveNameservers"', message: /^(?![^]*(?:hunter|two))/ }],
      fixed: null,
    },
    {
      name: 'a flag in set_list',
      files: dns(entry('set_list', 'extraArgs', '["--zones=a,b"]')),
      findings: [{ at: '["--zones=a,b"]' }],
      fixed: [['a,b', r`a\\,b`]],
    },
    {
      name: 'a boolean in a node selector',
      files: lbc({ [ON_SPOT]: true }),
      findings: [{ at: '"true"', severity: 'error', message: /as a boolean/ }],
      fixed: [['value = "true"\n', 'value = "true"\n    type  = "string"\n']],
    },
    {
      name: 'a number in a list entry',
      files: dns(`  set = [\n    { name = "nodeSelector.tier", value = 1 },\n  ]`),
      findings: [{ at: '1' }],
      fixed: [['value = 1 }', 'value = 1, type = "string" }']],
    },
    {
      name: 'no type for a loop that makes other entries too',
      files: dns(
        `  dynamic "set" {\n    for_each = { "${ON_SPOT}" = true, "rbac.create" = false }\n    content {\n      name  = set.key\n      value = set.value\n    }\n  }`,
      ),
      findings: [{ at: `"${ON_SPOT}"` }],
      fixed: null,
    },
    {
      name: 'a scalar where the chart wants a list',
      files: dns(setBlocks({ domainFilters: 'a.example' })),
      findings: [{ at: '"a.example"', message: /must be a list/ }],
      fixed: [['a.example', '{a.example}']],
    },
    {
      name: 'YAML where the chart wants a list of objects',
      files: lbc({}, `\n\n${entry('set', 'tolerations', 'yamlencode([{ key = "a" }])')}`),
      findings: [{ at: 'yamlencode([{ key = "a" }])', message: /neither JSON nor YAML/ }],
      fixed: null,
    },
    {
      name: 'jsonencode',
      files: unknownChart(entry('set', 'nodeSelector', 'jsonencode({ pool = "system" })')),
      findings: [{ at: 'jsonencode({ pool = "system" })', message: /given as JSON/ }],
      fixed: null,
    },
    {
      name: 'a Go template',
      files: unknownChart(setBlocks({ format: '{{ .Name }}' })),
      findings: [{ at: '"{{ .Name }}"', message: /starts with a brace/ }],
      fixed: null,
    },
    {
      name: 'a word for an index',
      files: unknownChart(setBlocks({ 'env[HOME]': 'x' })),
      findings: [{ at: '"env[HOME]"' }],
      fixed: null,
    },
    {
      name: 'set_wo without a revision',
      files: unknownChart('  set_wo = [{ name = "password", value = "hunter" }]'),
      findings: [{ at: 'set_wo', severity: 'error' }],
      fixed: [
        [
          '  set_wo = [{ name = "password", value = "hunter" }]',
          '  set_wo          = [{ name = "password", value = "hunter" }]\n  set_wo_revision = 1',
        ],
      ],
    },
    {
      name: "a variable's value that is read as a number",
      files: dns(entry('set', 'env[0].value', '"30"')),
      findings: [{ at: '"30"', severity: 'error', message: /only strings/ }],
      fixed: [['"30"', '"30"\n    type  = "string"']],
    },
    {
      name: 'a local where a list is wanted, which keeps its meaning',
      files: `locals {\n  zone = "example.com"\n}\n${dns(entry('set', 'domainFilters', 'local.zone'))}`,
      findings: [{ at: '"domainFilters"' }],
      fixed: [['local.zone', '"{${local.zone}}"']],
    },
    {
      name: 'a default where a list is wanted',
      files: `variable "zone" {\n  default = "example.com"\n}\n${dns(entry('set', 'domainFilters', 'var.zone'))}`,
      findings: [{ at: '"domainFilters"', severity: 'warning' }],
      fixed: null,
    },
  ],
});
