import { describe, expect, test } from '@jest/globals';
import { under } from '../support/charts.ts';
import { useCluster } from './support/cluster.ts';
import { MAJORS } from './support/tools.ts';
import { fixed, workspace } from './support/workspace.ts';

/** One account, named after the release, with a role that may read Nodes. */
const CHART = under('agent', {
  'Chart.yaml': 'apiVersion: v2\nname: agent\nversion: 1.0.0\n',
  'values.yaml': 'rbac:\n  create: true\n',
  'templates/agent.yaml': `\
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}-agent
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      app: agent
  template:
    metadata:
      labels:
        app: agent
    spec:
      serviceAccountName: {{ .Release.Name }}-agent
      containers:
        - name: agent
          image: agent
`,
  'templates/rbac.yaml': `\
{{- if .Values.rbac.create }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}-agent
rules:
  - { apiGroups: [""], resources: [nodes], verbs: [list] }
  {{- with .Values.rbac.extraRules }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ .Release.Name }}-agent
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .Release.Name }}-agent
subjects:
  - kind: ServiceAccount
    name: {{ .Release.Name }}-agent
    namespace: {{ .Release.Namespace }}
{{- end }}
`,
}) as Record<string, string>;

const RULE = '{ apiGroups = [""], resources = ["pods"], verbs = ["list"] }';

const release = (label, name, body) => `
resource "helm_release" "${label}" {
  name      = ${name}
  namespace = "kube-system"
  chart     = "./agent"
  wait      = false

  ${body}
}
`;

const cluster = useCluster();

/** Only Helm is configured, and the environment names no cluster. */
function connection(major) {
  const { host, certificateFile } = cluster.connection;
  return `
terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> ${major}.0"
    }
  }
}

provider "helm" {
  kubernetes ${major === 3 ? '= ' : ''}{
    host                   = "${host}"
    cluster_ca_certificate = file("${certificateFile}")

    exec ${major === 3 ? '= ' : ''}{
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "echo"
      args = [jsonencode({
        apiVersion = "client.authentication.k8s.io/v1beta1"
        kind       = "ExecCredential"
        status     = { token = "${cluster.connection.token}" }
      })]
    }
  }
}
`;
}

const canList = (name, resource = 'pods', where = '--all-namespaces') =>
  cluster.can(`system:serviceaccount:kube-system:${name}-agent`, 'list', resource, where);

const helmObjects = () =>
  cluster.objects(
    'clusterroles,clusterrolebindings,serviceaccounts,deployments',
    '--namespace=kube-system',
    '--selector=app.kubernetes.io/managed-by=Helm',
  );

describe.each(MAJORS)('providers %i', (major) => {
  test('rules that a chart ignores are granted, and no further than was asked', async () => {
    const [file, patched, scoped, keyed] = ['file', 'patched', 'scoped', 'keyed'].map((name) => `${name}${major}`);
    const main = (patch) =>
      connection(major) +
      release('file', 'each.key', `for_each = toset(["${file}-a", "${file}-b"])\n  values   = [file("values.yaml")]`) +
      release('patched', `"${patched}"`, `values = [yamlencode({ rbac = { extraRules = [] } })]\n${patch}`) +
      release('scoped', `"${scoped}"`, `count  = 1\n  values = [yamlencode({ roleRules = [${RULE}] })]`) +
      release('keyed', `"${keyed}"`, `values = [yamlencode({ rbac = { rules = [${RULE}] } })]`);
    const files = {
      ...CHART,
      'values.yaml': 'rbac:\n  extraRules: []\n  rules:\n    - { apiGroups: [""], resources: [pods], verbs: [list] }\n',
    };
    const patch = `
  patch {
    patch  = jsonencode([{ op = "add", path = "/rules/-", value = ${RULE} }])
    target = { kind = "ClusterRole" }
  }`;
    const everywhere = () =>
      Promise.all([`${file}-a`, `${file}-b`, patched, keyed, scoped].map((name) => canList(name)));

    // Terraform refuses the patch, so the release is first applied without it.
    const terraform = await workspace({ ...files, 'main.tf': main('') }, { major });
    await terraform.apply();
    const before = await helmObjects();
    expect(await everywhere()).toEqual([false, false, false, false, false]);

    await terraform.write(await fixed({ ...files, 'main.tf': main(patch) }));
    await terraform.apply();
    expect(await everywhere()).toEqual([true, true, true, true, false]);
    expect(await canList(scoped, 'pods', '--namespace=kube-system')).toBe(true);
    expect(await canList(keyed, 'secrets')).toBe(false);

    const ownRole = `ClusterRole/${keyed}-agent`;
    const rules = [...before[ownRole].rules, { apiGroups: [''], resources: ['pods'], verbs: ['list'] }];
    expect(await helmObjects()).toEqual({ ...before, [ownRole]: { ...before[ownRole], rules } });
    expect(await terraform.plan()).toEqual([]);
  });

  test('a binding for the wrong namespace is corrected in place', async () => {
    const name = `bound${major}`;
    const files = {
      ...CHART,
      'main.tf': `${release('bound', `"${name}"`, 'values = [yamlencode({ rbac = { create = false } })]')}
resource "kubernetes_cluster_role_binding_v1" "bound" {
  metadata {
    name = "${name}"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = "system:node"
  }

  subject {
    kind = "ServiceAccount"
    name = "${name}-agent"
  }
}
`,
    };
    const terraform = await workspace(files, { cluster, major });
    await terraform.apply();
    expect(await canList(name)).toBe(false);

    await terraform.write(await fixed(files));
    expect(await terraform.plan()).toEqual(['update kubernetes_cluster_role_binding_v1.bound']);
    await terraform.apply();
    expect(await canList(name)).toBe(true);
    expect(await terraform.plan()).toEqual([]);
  });
});
