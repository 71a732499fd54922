import { kubectl, objectYaml } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const rule = (apiGroups: string[], resources: string[], verbs = ['get']) => ({ apiGroups, resources, verbs });
const role = (...rules: object[]) =>
  kubectl('role', objectYaml('rbac.authorization.k8s.io/v1', 'ClusterRole', 'dns', `rules: ${JSON.stringify(rules)}`));
const typed = (groups: string) => `variable "groups" {}
resource "kubernetes_cluster_role_v1" "this" {
  metadata {
    name = "dns"
  }
  rule {
    api_groups = ${groups}
    resources  = ["deployments"]
    verbs      = ["get"]
  }
}
`;
const warns = (name: string, files: string, message: RegExp) => ({
  name,
  files,
  findings: [{ severity: 'warning' as const, message }],
  fixed: null,
});

testRule('rbac-unmatched-rule', {
  installs: 'none',
  valid: [
    { name: 'several groups', files: role(rule(['', 'apps'], ['endpoints', 'componentstatuses', 'deployments'])) },
    { name: 'any group', files: role(rule(['*'], ['ingresses'])) },
    {
      name: 'an old group beside the new one',
      files: role(rule(['extensions'], ['ingresses']), rule(['networking.k8s.io'], ['*'])),
    },
    { name: 'a custom resource with the same name', files: role(rule(['metrics.k8s.io'], ['pods', 'nodes'])) },
    { name: 'a resource that no group serves any more', files: role(rule(['extensions'], ['podsecuritypolicies'])) },
    { name: 'special verbs', files: role(rule([''], ['users'], ['impersonate', 'Approve'])) },
    { name: 'a verb in both cases', files: role(rule([''], ['pods'], ['get', 'GET'])) },
    { name: 'unknown groups', files: typed('var.groups') },
  ],
  invalid: [
    warns('a capital in a verb', role(rule([''], ['pods'], ['Get'])), /Write `get`/),
    warns('two verbs in one', role(rule([''], ['pods'], ['get, list'])), /Write `get` and `list`/),
    warns('a removed group', role(rule(['extensions'], ['ingresses'])), /"networking.k8s.io"/),
    warns('a version as the group', role(rule(['v1'], ['pods'])), /in the group `""`/),
    warns('a kind as the resource', role(rule([''], ['Secret'])), /Grant `secrets`/),
    warns('a typed role', typed('[""]'), /"apps"/),
  ],
});
