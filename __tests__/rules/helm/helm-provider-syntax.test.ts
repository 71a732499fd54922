import { appRelease, CONVERSIONS, requiring } from '../../support/provider-syntax.ts';
import { setBlocks } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const BLOCKS = appRelease(`\n${setBlocks({ a: 1 })}`);
const LIST = appRelease('\n  set = [\n    {\n      name  = "a"\n      value = "1"\n    },\n  ]');
const on = (constraint, main, more = {}) => ({
  'versions.tf': requiring('helm', constraint),
  'main.tf': main,
  ...more,
});
const root = (constraint, main) => on(constraint, `provider "helm" {}\n${main}`);
const lock = (version) => ({
  '.terraform.lock.hcl': `provider "registry.terraform.io/hashicorp/helm" {\n  version = "${version}"\n}\n`,
});
const blueprints = (version) =>
  `module "addons" {\n  source  = "aws-ia/eks-blueprints-addons/aws"\n  version = "${version}"\n}\n`;
const caller = (constraint) =>
  `${requiring('helm', constraint)}provider "helm" {}\nmodule "app" {\n  source = "../app"\n}\n`;
const exec = (provider, version) =>
  `provider "${provider}" {\n  kubernetes {\n    exec {\n      api_version = "client.authentication.k8s.io/${version}"\n    }\n  }\n}\n`;

testRule('helm-provider-syntax', {
  installs: 'unchecked',
  valid: [
    { name: 'blocks on 2', files: on('~> 2.17', BLOCKS) },
    { name: 'a list on 3', files: on('~> 3.0', LIST) },
    { name: 'a list with an open constraint', files: root('>= 2.9', LIST) },
    { name: 'an open constraint that the lock file holds at 2', files: on('>= 2.9', BLOCKS, lock('2.17.0')) },
    { name: 'an open constraint that a registry module caps', files: root('>= 2.9', BLOCKS + blueprints('1.22.0')) },
    { name: 'a range of modules whose newest caps it', files: root('>= 2.9', BLOCKS + blueprints('~> 1.21.0')) },
    { name: "another provider's blocks", installs: 'none', files: on('~> 3.0', exec('other', 'v1alpha1')) },
    { name: 'v1alpha1 on a provider that has it', installs: 'none', files: on('2.5.1', exec('helm', 'v1alpha1')) },
    {
      name: 'JSON, where both look alike',
      files: on('~> 3.0', '', { 'a.tf.json': '{"resource":{"helm_release":{"a":{"set":[]}}}}' }),
    },
  ],
  invalid: [
    {
      name: 'a block that opens with a blank line',
      files: on('~> 3.0', BLOCKS.replace('{\n', '{\n\n')),
      findings: [{ at: 'set' }],
      fixed: LIST.replace('{\n', '{\n\n'),
    },
    ...CONVERSIONS.map(({ name, major, at, from, to }) => ({
      name,
      files: on(`~> ${major}.0`, from),
      findings: [{ at, severity: 'error' }],
      fixed: to,
    })),
    {
      name: 'ignore_changes that names one item of what becomes a set',
      files: on('~> 2.17', LIST.replace(/\}\n$/, '  lifecycle {\n    ignore_changes = [set[0].value]\n  }\n}\n')),
      findings: [{ at: 'set' }],
      fixed: null,
    },
    {
      name: 'an output that reads a block as a list',
      files: on('~> 3.0', appRelease('  postrender {\n    binary_path = "x"\n  }'), {
        'outputs.tf': 'output "path" {\n  value = helm_release.app.postrender[0].binary_path\n}\n',
      }),
      findings: [{ at: 'postrender' }],
      fixed: null,
    },
    {
      name: 'the lock file',
      files: on('>= 2.9', BLOCKS, lock('3.1.2')),
      findings: [{ at: 'set', severity: 'error' }],
      fixed: LIST,
    },
    {
      name: 'a registry module that needs 3',
      files: { 'main.tf': BLOCKS, 'addons.tf': blueprints('1.24.0') },
      findings: [{ at: 'set', severity: 'error' }],
      fixed: LIST,
    },
    {
      name: 'a release that is switched off',
      files: on('~> 3.0', BLOCKS.replace('{\n', '{\n  count = 0\n')),
      findings: [{ at: 'set' }],
      fixed: LIST.replace('{\n', '{\n  count = 0\n'),
    },
    {
      name: 'an open constraint, once for all releases',
      files: root('>= 2.9', BLOCKS + BLOCKS.replace('"app"', '"other"')),
      findings: [{ at: 'set', severity: 'warning', message: /2 declarations/ }],
      fixed: null,
    },
    { name: 'no constraint', files: BLOCKS, findings: [{ at: 'set', severity: 'notice' }], fixed: null },
    {
      name: 'an open constraint that an unknown module may cap',
      files: root('>= 2.9', `${BLOCKS}module "other" {\n  source = "acme/other/aws"\n}\n`),
      findings: [{ at: 'set', severity: 'notice' }],
      fixed: null,
    },
    {
      name: 'no fix in a module that roots on both majors share',
      files: { 'app/main.tf': BLOCKS, 'old/main.tf': caller('~> 2.17'), 'new/main.tf': caller('~> 3.0') },
      findings: [{ file: 'app/main.tf', at: 'set', severity: 'error' }],
      fixed: null,
    },
    {
      name: 'no fix for what provider 2 lacks',
      files: on('~> 2.17', appRelease('  set_wo = []')),
      findings: [{ at: 'set_wo', message: /move to provider 3/ }],
      fixed: null,
    },
    {
      name: 'no fix when the iterator is used whole',
      files: on(
        '~> 3.0',
        appRelease(
          '  dynamic "set" {\n    for_each = ["a"]\n    content {\n      name  = set["value"]\n      value = 1\n    }\n  }',
        ),
      ),
      findings: [{ at: '"set"' }],
      fixed: null,
    },
    {
      name: 'v1alpha1',
      files: on('~> 2.17', exec('helm', 'v1alpha1')),
      findings: [{ at: '"client.authentication.k8s.io/v1alpha1"', severity: 'error' }],
      fixed: [['v1alpha1', 'v1beta1']],
    },
  ],
});
