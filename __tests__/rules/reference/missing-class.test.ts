import { claim, OWN_CLUSTER, providers, storageClass } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const chart = (values: string, name = 'cache') => `resource "helm_release" "${name}" {
  name       = "${name}"
  repository = "https://charts.example.com"
  chart      = "${name}"
  values     = [yamlencode({ ${values} })]
}
`;
const names = (className: string, more = '') => chart(`persistence = { storageClass = "${className}"${more} }`);
const FAST = names('fast');
const apart = (cluster: string) => ({ 'cluster/main.tf': cluster, 'apps/main.tf': providers('var.host') + FAST });
const reported = { findings: [{ at: '"fast"', severity: 'warning' as const }], fixed: null };

testRule('reference-missing-object', {
  installs: 'unchecked',
  valid: [
    { name: 'a declared class', files: OWN_CLUSTER + FAST + storageClass('fast') },
    { name: 'a section that is off', files: OWN_CLUSTER + names('fast', ', enabled = false') },
    { name: 'a claim that exists', files: OWN_CLUSTER + names('fast', ', existingClaim = "data"') },
    { name: "one of S3's classes", files: OWN_CLUSTER + names('STANDARD') },
    { name: 'the sign for no class', files: OWN_CLUSTER + names('-') },
    {
      name: 'a chart that is asked for a class',
      files: OWN_CLUSTER + FAST + chart('storageClass = { create = true }', 'base'),
    },
    { name: "a class in the cluster's root", files: apart(OWN_CLUSTER + storageClass('fast')) },
    {
      name: "a class of unknown name in the cluster's root",
      files: apart(OWN_CLUSTER + storageClass('any').replace(/name\s*= "any"/, 'name = var.class')),
    },
    { name: 'no cluster in the repository', files: providers('var.host') + FAST },
  ],
  invalid: [
    { name: 'the values of an unknown chart', files: OWN_CLUSTER + FAST, ...reported },
    { name: 'a cluster in another root', files: apart(OWN_CLUSTER), ...reported },
    {
      name: 'another file that only uses the class',
      files: { 'main.tf': OWN_CLUSTER + FAST, 'app/values.yaml': 'storageClassName: fast\n' },
      ...reported,
    },
    {
      name: 'a claim beside an unknown chart and a script that installs nothing',
      files: `${OWN_CLUSTER}${claim('fast')}${chart('')}resource "terraform_data" "note" {}\n`,
      findings: [{ message: /StorageClass `fast`/ }],
      fixed: null,
    },
  ],
});

testRule('reference-missing-driver', {
  installs: 'unchecked',
  valid: [{ name: 'an unknown chart that may be the driver', files: OWN_CLUSTER + names('gp2') + chart('', 'ebs') }],
  invalid: [
    {
      name: "EKS's class in values",
      files: OWN_CLUSTER + names('gp2'),
      findings: [{ at: '"gp2"', severity: 'warning' }],
      fixed: null,
    },
  ],
});
