import { CLUSTER } from '../../support/clusters.ts';
import { registryModule } from '../../support/modules.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';
import { unitFile } from '../../support/terragrunt.ts';

const after = (...units: string[]) =>
  units.map((name) => `dependency "${name}" {\n  config_path = "../${name}"\n}\n`).join('');
const units = ({
  edge = after('eks'),
  lbc = after('eks'),
  values = '',
  script = 'terragrunt run --all apply',
} = {}) => ({
  'deploy.sh': script,
  'modules/eks/main.tf': CLUSTER,
  'modules/lbc/main.tf': release(
    'aws-load-balancer-controller',
    '1.13.4',
    `values = [yamlencode({ clusterName = "shop"${values} })]`,
  ),
  'modules/edge/main.tf': release('metrics-server', '3.12.2'),
  'live/eks/terragrunt.hcl': unitFile('../../modules/eks'),
  'live/other/terragrunt.hcl': unitFile('../../modules/eks'),
  'live/lbc/terragrunt.hcl': unitFile('../../modules/lbc', lbc),
  'live/edge/terragrunt.hcl': unitFile('../../modules/edge', edge),
});
const addons = (more = '') =>
  registryModule(
    'addons',
    'aws-ia/eks-blueprints-addons/aws',
    '1.21.0',
    `cluster_name = "shop"\nenable_aws_load_balancer_controller = true\nenable_metrics_server = true\n${more}`,
  );

testRule('startup-missing-dependency', {
  valid: [
    { name: 'a unit that waits', files: units({ edge: after('eks', 'lbc') }) },
    { name: 'a webhook that comes later', files: units({ lbc: after('eks', 'edge') }) },
    { name: 'another cluster', files: units({ edge: after('other') }) },
    {
      name: 'unknown dependencies',
      files: units({ edge: `${after('eks')}dependencies {\npaths = run_cmd("x")\n}\n` }),
    },
    { name: 'no webhook for Services', files: units({ values: ', enableServiceMutatorWebhook = false' }) },
    {
      name: 'one module call with the webhook off',
      files: addons(
        'aws_load_balancer_controller = { set = [{ name = "enableServiceMutatorWebhook", value = "false" }] }',
      ),
    },
  ],
  invalid: [
    { name: 'units that start together', files: units(), severity: 'warning' as const, message: /of `live\/lbc`/ },
    {
      name: 'units that may be run one by one',
      files: units({ script: '' }),
      severity: 'notice' as const,
      message: /./,
    },
    { name: 'one module call', files: addons(), severity: 'warning' as const, message: /a call of its own/ },
  ].map(({ name, files, ...finding }) => ({ name, files, findings: [finding], fixed: null })),
});
