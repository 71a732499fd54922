import { annotations, block, call, file, importing, manifest, removed, requiring } from '../../support/coredns.ts';
import { testRule } from '../../support/rule-tester.ts';

const ADDRESS = 'kubernetes_manifest.patch';
const at = 'resource "kubernetes_manifest" "patch"';
const INVENTED = { last: block('server_side_apply', 'force_conflicts = true') };
const ID = '"apiVersion=apps/v1,kind=Deployment,namespace=kube-system,name=coredns"';
const FORGOTTEN = file(removed(ADDRESS), annotations());

const fromYaml = (spec) => ({
  'main.tf': file(block(at, 'manifest = yamldecode(file("dns.yaml"))')),
  'dns.yaml': `kind: Deployment\nmetadata: { name: coredns, namespace: kube-system }\nspec: ${spec}\n`,
});
const WHOLE = `{ template: { spec: { volumes: [{ name: a }], containers: [
  { ports: [{ containerPort: 53 }], volumeMounts: [{ name: a }], livenessProbe: { httpGet: {} } }] } } }`;

testRule('coredns-manifest-patch', {
  installs: 'none',
  valid: [
    { name: 'another Deployment', files: file(manifest().replace('"coredns"', '"web"')) },
    { name: 'another kind', files: file(manifest().replace('"Deployment"', '"PodDisruptionBudget"')) },
    { name: 'a whole Deployment', files: fromYaml(WHOLE) },
    { name: 'a manifest that is unknown', files: file(block(at, 'manifest = var.manifest')) },
  ],
  invalid: [
    {
      name: 'with the invented block it cannot be in state',
      files: file(manifest(INVENTED)),
      findings: [{ at, severity: 'error', message: /`server_side_apply` does not exist/ }],
      fixed: file(annotations()),
    },
    {
      name: 'without it, it may be',
      files: file(manifest({ value: '"Fargate"' })),
      findings: [{ at, effect: /forgets the manifest.*Terraform 1\.7/ }],
      fixed: FORGOTTEN,
    },
    { name: 'even one that the change adds', files: file(manifest()), base: '', findings: [{ at }], fixed: FORGOTTEN },
    {
      name: 'one that was valid in the base may be',
      files: file(manifest(INVENTED)),
      base: file(manifest()),
      findings: [{ at }],
      fixed: FORGOTTEN,
    },
    {
      name: "each root's import goes with it",
      files: {
        'modules/dns/main.tf': file(manifest()),
        'a/main.tf': file(call('dns', '../modules/dns'), importing(`module.dns.${ADDRESS}`, ID)),
        'b/main.tf': file(call('dns', '../modules/dns')),
      },
      findings: [{ at }],
      fixed: { 'modules/dns/main.tf': FORGOTTEN, 'a/main.tf': file(call('dns', '../modules/dns')) },
    },
    {
      name: 'from a YAML file, with other settings',
      files: fromYaml(
        '{ replicas: 3, template: { metadata: { annotations: { eks.amazonaws.com/compute-type: fargate } } } }',
      ),
      findings: [{ at, effect: /no longer applied: `replicas`/ }],
      fixed: FORGOTTEN,
    },
    { name: 'one that sets no compute type', files: fromYaml('{ replicas: 3 }'), findings: [{ at }], fixed: null },
    {
      name: 'one that other code refers to',
      files: file(manifest(), block('resource "helm_release" "app"', `depends_on = [${ADDRESS}]`)),
      findings: [{ at }],
      fixed: null,
    },
    {
      name: 'where there are no removed blocks',
      files: file(requiring('~> 1.6.0'), manifest()),
      findings: [{ at, message: /terraform state rm 'kubernetes_manifest.patch'/ }],
      fixed: null,
    },
    {
      name: 'with a provider that has no template_annotations',
      files: file(block('terraform', block('required_providers', 'kubernetes = { version = "2.16.1" }')), manifest()),
      findings: [{ at }],
      fixed: null,
    },
  ],
});
