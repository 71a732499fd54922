import { expect, test } from '@jest/globals';
import { dns, efs, rule, subject } from '../../support/rbac.ts';
import { heredoc, release, setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';
import { scanFiles } from '../../support/scan.ts';

const RULE = '{ apiGroups = [""], resources = ["pods"], verbs = ["list"] }';
const JSON_RULE = '{ "apiGroups": [""], "resources": ["pods"], "verbs": ["list"] }';
const encoded = (values) => `  values = [yamlencode({ ${values} })]`;
const ASKING = encoded(`controller = { extraRules = [${RULE}] }`);
const EMPTIED = '  values = [yamlencode({})]';

/** The blocks that the fix adds. */
function granted({
  label = 'efs_extra',
  name = '"storage:efs:extra"',
  account = '"efs-csi-controller-sa"',
  namespace = '"storage"',
  head = '',
  key = '',
  kind = 'ClusterRole',
  suffix = '_v1',
} = {}) {
  const type = kind === 'Role' ? 'kubernetes_role' : 'kubernetes_cluster_role';
  const metadata = kind === 'Role' ? `name      = ${name}\n    namespace = ${namespace}` : `name = ${name}`;
  const top = `"${label}" {${head && `\n${head}\n`}\n  metadata {\n    ${metadata}\n  }`;
  return `
resource "${type}${suffix}" ${top}

${rule('', 'pods')}${kind === 'Role' ? '\n\n  depends_on = [helm_release.efs]' : ''}
}

resource "${type}_binding${suffix}" ${top}

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "${kind}"
    name      = ${type}${suffix}.${label}${key}.metadata[0].name
  }

${subject(account, namespace)}
}
`;
}

const patch = (text, target = 'kind = "ClusterRole", name = "efs-csi-controller-role"') =>
  `  patch {\n    patch = ${text}\n\n    target = { ${target} }\n  }`;
const ADDING = `jsonencode([{ op = "add", path = "/rules/-", value = ${RULE} }])`;

/** What is written, the text that is marked, and what is left of it. */
const SPELLINGS = {
  yamlencode: [ASKING, 'extraRules', EMPTIED],
  'one rule and no list': [encoded(`controller = { grant = ${RULE} }`), 'grant', EMPTIED],
  "the provider's names": [ASKING.replace('apiGroups', 'api_groups'), 'extraRules', EMPTIED],
  'a string of JSON': [encoded(`controller = { rules = jsonencode([${RULE}]) }`), 'rules', EMPTIED],
  'a heredoc': [
    heredoc(`controller:\n  logLevel: 4\n  rbac:\n    rules:\n      - ${JSON_RULE}`),
    'rules',
    heredoc('controller:\n  logLevel: 4'),
  ],
  'a string of YAML': [
    heredoc('controller:\n  rules: |\n    - apiGroups: [""]\n      resources: [pods]\n      verbs: [list]'),
    'rules',
    heredoc('{}'),
  ],
  'set blocks': [
    setBlocks({
      'controller.rules[0].apiGroups[0]': '',
      'controller.rules[0].resources': '{pods}',
      'controller.rules[0].verbs': 'list',
    }),
    '"controller.rules[0].apiGroups[0]"',
    '',
  ],
  'a set of JSON': [
    `  set = [{ name = "controller.rules[0]", value = jsonencode(${RULE}) }]`,
    '"controller.rules[0]"',
    '  set = []',
  ],
  'a set_list of JSON': [
    `  set_list {\n    name  = "controller.rules"\n    value = [jsonencode(${RULE})]\n  }`,
    '"controller.rules"',
    '',
  ],
  'a JSON patch': [patch(ADDING), 'patch', ''],
  'a strategic patch': [
    patch(`yamlencode({ rules = [${RULE}] })`, 'kind = "ClusterRole", name = "efs-csi-external-provisioner-role"'),
    'patch',
    '',
  ],
};

const VARIABLE = 'variable "x" {}\n\n';

const UNFIXED = {
  'an unknown verb': [VARIABLE + efs(ASKING.replace('"list"', 'var.x')), 'extraRules'],
  'a rule that Kubernetes refuses': [efs(ASKING.replace('apiGroups = [""], ', '')), 'extraRules'],
  'a field that rules lack': [efs(ASKING.replace('verbs', 'namespaces = ["a"], verbs')), 'extraRules'],
  'a choice of accounts': [efs(encoded(`extraRules = [${RULE}]`)), 'extraRules'],
  'values out of view': [VARIABLE + efs(ASKING.replace('})]', '}), var.x]')), 'extraRules'],
  'a switch that is off': [efs(encoded(`controller = { rbac = { enabled = false, rules = [${RULE}] } }`)), 'rules'],
  'a later list': [efs(ASKING.replace('})]', '}), yamlencode({ controller = { extraRules = [] } })]')), 'extraRules'],
  'the default account': [
    efs(ASKING.replace('extraRules', 'serviceAccount = { name = "default" }, extraRules')),
    'extraRules',
  ],
  'a misplaced account name': [
    efs(ASKING.replace('extraRules', 'serviceAcount = { name = "own" }, extraRules')),
    'extraRules',
  ],
  'a patch that replaces': [efs(patch(ADDING.replace('"add"', '"replace"'))), 'patch'],
  "a patch of somebody else's role": [efs(patch(ADDING, 'kind = "ClusterRole", name = "system:node"')), 'patch'],
  'a bare comma': [
    efs(
      setBlocks({
        'node.rules[0].apiGroups': '{apps}',
        'node.rules[0].resources': 'pods',
        'node.rules[0].verbs': 'get,list',
      }),
    ),
    '"node.rules[0].apiGroups"',
  ],
  'a credential in the provider': [
    `provider "helm" {\n  kubernetes = { host = "h", token = "t" }\n}\n${efs(ASKING)}`,
    'extraRules',
  ],
  'a generated account of an unknown release': [
    VARIABLE + dns(`rules = [${RULE}], rbac = { create = false }`, { name: 'var.x' }),
    'rules',
  ],
};

const CONNECTION = `\
host = var.x

exec {
  command = "aws"
  args    = ["eks", "get-token"]
}`;
const indented = (text, margin) => text.replace(/^(?=.)/gm, margin);
const provider = (name, ...parts) => `provider "${name}" {\n${indented(parts.join('\n\n'), '  ')}\n}\n\n`;
const HELM_2 = `kubernetes {\n${indented(CONNECTION, '  ')}\n}`;
const HELM_3 = HELM_2.replace(/(kubernetes|exec) \{/g, '$1 = {');
const requiring = (providers) => `terraform {\n  required_providers {\n${indented(providers, '    ')}\n  }\n}\n\n`;
const HELM_REQUIRED = 'helm = {\n  source = "hashicorp/helm"\n}';

/** A case whose release has these options, with text before it that the fix may change too. */
const around = (
  name,
  { before = '', after = before, options = {}, grant = {}, body = ASKING, left = EMPTIED, at = 'extraRules' },
) => ({
  name,
  files: before + efs(body, options),
  findings: [{ at }],
  fixed: after + efs(left, options) + granted(grant),
});

testRule('rbac-ignored-rules', {
  valid: [
    { name: "the chart's own key", files: dns(`rbac = { additionalPermissions = [${RULE}] }`) },
    { name: 'a whole manifest', files: efs(encoded(`role = { apiVersion = "v1", rules = [${RULE}] }`)) },
    { name: 'an audit policy', files: efs(encoded('audit = [{ level = "None", verbs = ["get"], resources = [] }]')) },
    { name: "a webhook's rules", files: efs(ASKING.replace('verbs', 'operations')) },
    { name: 'a patch of something else', files: efs(patch('jsonencode({ spec = {} })', 'kind = "Deployment"')) },
    { name: 'an unknown chart', installs: 'unchecked', files: efs(ASKING).replace('"aws-efs-csi-driver"', '"ours"') },
  ],
  invalid: [
    ...Object.entries(SPELLINGS).map(([name, [body, at, left]]) => around(name, { body, at, left })),
    ...Object.entries(UNFIXED).map(([name, [files, at]]) => ({ name, files, findings: [{ at }], fixed: null })),
    {
      name: 'a values file that is left empty, and its comment',
      files: {
        'main.tf': efs('  values = [file("values.yaml")]'),
        'values.yaml': `node:\n  rules:\n    # For the audit.\n    - ${JSON_RULE}\n`,
      },
      findings: [{ at: 'rules', file: 'values.yaml', severity: 'error', effect: /`efs-csi-node-sa` gains/ }],
      fixed: {
        'main.tf': `${efs('  values = [file("values.yaml")]')}\n# For the audit.${granted({ account: '"efs-csi-node-sa"' })}`,
        'values.yaml': '{}\n',
      },
    },
    {
      name: 'rules from a var file',
      files: {
        'main.tf': VARIABLE + efs(encoded('controller = { extraRules = var.x }')),
        'terraform.tfvars': `x = [${RULE}]\n`,
      },
      findings: [{ at: 'extraRules' }],
      fixed: null,
    },
    {
      name: "a child module's default",
      files: {
        'main.tf': 'module "efs" {\n  source = "./efs"\n}\n',
        'efs/main.tf': `variable "x" {\n  default = [${RULE}]\n}\n${efs(encoded('controller = { extraRules = var.x }'))}`,
      },
      findings: [{ at: 'extraRules' }],
      fixed: null,
    },
    {
      name: 'a comment above a patch',
      files: efs(`  # For the audit.\n${patch(ADDING)}`),
      findings: [{ at: 'patch' }],
      fixed: `${efs('')}\n# For the audit.${granted()}`,
    },
    around('a range', { options: { version: '~2.5.0' } }),
    around('a Role', { body: ASKING.replace('extraRules', 'roleRules'), at: 'roleRules', grant: { kind: 'Role' } }),
    around('count', {
      before: VARIABLE,
      options: { head: '  count = var.x ? 1 : 0', namespace: 'lower("Storage")' },
      grant: {
        head: '  count = var.x ? 1 : 0',
        key: '[count.index]',
        name: '"${lower("Storage")}:efs:extra"',
        namespace: 'lower("Storage")',
      },
    }),
    around('a namespace in a template', {
      before: VARIABLE,
      options: { namespace: '"team-${var.x}"' },
      grant: { name: '"team-${var.x}:efs:extra"', namespace: '"team-${var.x}"' },
    }),
    around('a namespace that may be null', {
      before: VARIABLE,
      options: { namespace: 'var.x ? "storage" : null' },
      grant: { name: '"${helm_release.efs.namespace}:efs:extra"', namespace: 'helm_release.efs.namespace' },
    }),
    around('for_each', {
      options: { head: '  for_each = toset(["a", "b"])', namespace: 'each.key' },
      grant: {
        head: '  for_each = toset(["a", "b"])',
        key: '[each.key]',
        name: '"${each.key}:efs:extra"',
        namespace: 'each.key',
      },
    }),
    ...[
      [
        'yamlencode',
        (more) => encoded(`controller = { serviceAccount = { name = var.x }${more && `, extraRules = [${RULE}]`} }`),
      ],
      [
        'a heredoc',
        (more) =>
          heredoc(`controller:\n  serviceAccount:\n    name: "\${var.x}"${more && `\n  extraRules: [${JSON_RULE}]`}`),
      ],
      [
        'set',
        (more) => `${more ? ASKING : EMPTIED}\n\n  set = [{ name = "controller.serviceAccount.name", value = var.x }]`,
      ],
    ].map(([name, body]: any) =>
      around(`an account from a variable, in ${name}`, {
        before: VARIABLE,
        body: body('rules'),
        left: body(''),
        grant: { account: 'var.x' },
      }),
    ),
    around('a label that is taken', {
      before: 'resource "kubernetes_cluster_role" "efs_extra" {\n  count = 0\n}\n\n',
      grant: { label: 'efs_extra_2', name: '"storage:efs:extra-2"' },
    }),
    ...Object.entries({ 2: HELM_2, 3: HELM_3 }).map(([major, helm]) =>
      around(`Helm provider ${major} alone`, {
        before: VARIABLE + provider('helm', helm),
        after: VARIABLE + provider('helm', helm) + provider('kubernetes', CONNECTION),
      }),
    ),
    around('an alias for the same cluster', {
      before:
        VARIABLE + provider('helm', 'alias = "eu"', HELM_3) + provider('kubernetes', 'alias = "europe"', CONNECTION),
      options: { head: '  provider = helm.eu' },
      grant: { head: '  provider = kubernetes.europe' },
    }),
    around('a Kubernetes provider for another cluster', {
      before: VARIABLE + provider('kubernetes', 'host = "other"') + provider('helm', HELM_2),
      after:
        VARIABLE +
        provider('kubernetes', 'host = "other"') +
        provider('helm', HELM_2) +
        provider('kubernetes', `alias = "helm"\n${CONNECTION.replace('host', 'host ')}`),
      grant: { head: '  provider = kubernetes.helm' },
    }),
    around('a list of providers', {
      before: requiring(HELM_REQUIRED),
      after: requiring(
        `${HELM_REQUIRED}\n\nkubernetes = {\n  source  = "hashicorp/kubernetes"\n  version = ">= 2.7"\n}`,
      ),
    }),
    around('a provider from before `_v1`', {
      before: requiring('kubernetes = { version = "2.5.0" }'),
      grant: { suffix: '' },
    }),
    {
      name: 'a child module of a root that configures Helm',
      files: {
        'main.tf': `${VARIABLE}${provider('helm', HELM_3)}module "efs" {\n  source = "./efs"\n}\n`,
        'efs/main.tf': efs(ASKING),
      },
      findings: [{ at: 'extraRules' }],
      fixed: {
        'main.tf': [['module "efs"', `${provider('kubernetes', CONNECTION)}module "efs"`]],
        'efs/main.tf': efs(EMPTIED) + granted(),
      },
    },
    {
      name: "into the chart's own key",
      files: dns(`rbac = { extraRules = [${RULE}] }`),
      findings: [{ at: 'extraRules' }],
      fixed: [['extraRules', 'additionalPermissions']],
    },
    {
      name: "from a patch into the chart's own key",
      files: release(
        'external-dns',
        '1.19.0',
        `${heredoc('txtOwnerId: a')}\n\n${patch(ADDING, 'kind = "ClusterRole"')}`,
      ),
      findings: [{ at: 'patch' }],
      fixed: release(
        'external-dns',
        '1.19.0',
        heredoc(
          'txtOwnerId: a\nrbac:\n  additionalPermissions:\n    - apiGroups:\n        - ""\n      resources:\n        - pods\n      verbs:\n        - list',
        ),
      ),
    },
    {
      name: "beside the chart's own key, which is taken",
      files: `locals {\n  name = "edge"\n}\n${dns(`rules = [${RULE}], rbac = { additionalPermissions = [] }`, { name: 'local.name' })}`,
      findings: [{ at: 'rules' }],
      fixed: `locals {\n  name = "edge"\n}\n${dns('rbac = { additionalPermissions = [] }', { name: 'local.name' })}${granted({ label: 'dns_extra', name: '"dns:${local.name}:extra"', account: '"${local.name}-external-dns"', namespace: '"dns"' })}`,
    },
  ],
});

test.each(Object.entries(SPELLINGS))('no other rule speaks of %s', async (_, [body]) => {
  const { findings } = await scanFiles({
    'main.tf': requiring(`helm = { version = "~> ${/set(_list)? \{/.test(body) ? 2 : 3}.0" }`) + efs(body),
  });
  expect(findings.map((finding) => finding.rule)).toEqual(['rbac-ignored-rules']);
});

test("a Role's rules do not go into a key that feeds a ClusterRole", async () => {
  const { findings } = await scanFiles({ 'main.tf': dns(`rbac = { roleRules = [${RULE}] }`) });
  expect(findings.map(({ fix }) => fix?.title)).toEqual(['Move the rules to a Role and its binding']);
});
