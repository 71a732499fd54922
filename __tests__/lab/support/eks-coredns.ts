// A stand-in for the CoreDNS objects that EKS installs. It is written from their description, not taken from a cluster.
import type { Cluster } from './cluster.ts';

const POD_LABELS = { 'eks.amazonaws.com/component': 'coredns', 'k8s-app': 'kube-dns' };
const metadata = (name: string, more = {}) => ({ name, namespace: 'kube-system', labels: POD_LABELS, ...more });
const probe = (path: string, port: number) => ({ httpGet: { path, port } });

export const COREFILE = '.:53 {\n  health\n  ready\n  kubernetes cluster.local\n  forward . /etc/resolv.conf\n}\n';
export const IMAGE = 'registry.invalid/eks/coredns:v1.12.1';

const PORTS = [
  { name: 'dns', port: 53, protocol: 'UDP' },
  { name: 'dns-tcp', port: 53, protocol: 'TCP' },
  { name: 'metrics', port: 9153, protocol: 'TCP' },
];

const container = {
  name: 'coredns',
  image: IMAGE,
  args: ['-conf', '/etc/coredns/Corefile'],
  ports: PORTS.map(({ port, ...rest }) => ({ ...rest, containerPort: port })),
  livenessProbe: probe('/health', 8080),
  readinessProbe: probe('/ready', 8181),
  volumeMounts: [{ name: 'config-volume', mountPath: '/etc/coredns', readOnly: true }],
};

const deployment = (annotations: object) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: metadata('coredns'),
  spec: {
    replicas: 2,
    selector: { matchLabels: POD_LABELS },
    template: {
      metadata: { labels: POD_LABELS, annotations },
      spec: {
        serviceAccountName: 'coredns',
        priorityClassName: 'system-cluster-critical',
        dnsPolicy: 'Default',
        tolerations: [{ key: 'CriticalAddonsOnly', operator: 'Exists' }],
        containers: [container],
        volumes: [{ name: 'config-volume', configMap: { name: 'coredns' } }],
      },
    },
  },
});

const OTHERS = [
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata('coredns'), data: { Corefile: COREFILE } },
  { apiVersion: 'v1', kind: 'ServiceAccount', metadata: metadata('coredns') },
  {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: metadata('kube-dns', { annotations: { 'prometheus.io/port': '9153', 'prometheus.io/scrape': 'true' } }),
    spec: { clusterIP: '172.20.0.10', selector: { 'k8s-app': 'kube-dns' }, ports: PORTS },
  },
];

const NAMES = ['deployment/coredns', 'configmap/coredns', 'serviceaccount/coredns', 'service/kube-dns'];

export const liveCoreDns = (cluster: Cluster) => cluster.objects(...NAMES, '--namespace=kube-system');

/** Puts fresh objects in place of any earlier ones, and returns them. Newer clusters have no pod annotation. */
export async function installCoreDns(
  cluster: Cluster,
  podAnnotations: object = { 'eks.amazonaws.com/compute-type': 'ec2' },
) {
  await cluster.kubectl(['delete', ...NAMES, '--namespace=kube-system', '--ignore-not-found', '--wait=false']);
  await cluster.apply([deployment(podAnnotations), ...OTHERS], 'eks');
  return liveCoreDns(cluster);
}
