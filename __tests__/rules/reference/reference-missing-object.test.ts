import { addon } from '../../support/clusters.ts';
import {
  AUTO_MODE,
  claim,
  kubectl,
  objectYaml,
  OWN_CLUSTER,
  providers,
  storageClass,
  UNKNOWN_CHART,
  UNREAD_MANIFEST,
} from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const certificate = (reference) =>
  kubectl(
    'certificate',
    objectYaml('cert-manager.io/v1', 'Certificate', 'web', `spec:\n  secretName: web\n  issuerRef:\n    ${reference}`),
  );
const issuer = (kind, name) =>
  kubectl('issuer', objectYaml('cert-manager.io/v1', kind, name, 'spec:\n  selfSigned: {}'));
const pool = (reference) =>
  kubectl(
    'pool',
    objectYaml(
      'karpenter.sh/v1',
      'NodePool',
      'a',
      `spec:\n  template:\n    spec:\n      requirements: []\n      nodeClassRef: { ${reference} }`,
    ),
  );
const ingress = (name) =>
  kubectl('web', objectYaml('networking.k8s.io/v1', 'Ingress', 'web', `spec:\n  ingressClassName: ${name}`));
const nginx = release('ingress-nginx', '4.12.1');
const missingClass = OWN_CLUSTER + claim('fast');

testRule('reference-missing-object', {
  installs: 'none',
  valid: [
    { name: 'the class is declared', files: missingClass + storageClass('fast') },
    { name: "EKS's own class", files: OWN_CLUSTER + claim('gp2') },
    {
      name: 'a volume of that class',
      files:
        missingClass + kubectl('volume', objectYaml('v1', 'PersistentVolume', 'a', 'spec:\n  storageClassName: fast')),
    },
    { name: 'a cluster that is defined elsewhere', files: providers('var.host') + claim('fast') },
    { name: 'a manifest that cannot be read', files: missingClass + UNREAD_MANIFEST },
    {
      name: 'an unknown chart for storage',
      installs: 'unchecked',
      files: missingClass + UNKNOWN_CHART.replaceAll('other', 'longhorn'),
    },
    {
      name: 'an add-on that is asked for a class',
      installs: 'checked',
      files: missingClass + addon('aws-ebs-csi-driver', '{ defaultStorageClass = { enabled = true } }'),
    },
    {
      name: 'a file that something else applies',
      files: { 'main.tf': missingClass, 'k8s/class.yaml': objectYaml('storage.k8s.io/v1', 'StorageClass', 'fast') },
    },
    { name: 'a class that a chart renders', installs: 'checked', files: OWN_CLUSTER + nginx + ingress('nginx') },
    {
      name: "Auto Mode's own node class",
      files: AUTO_MODE + pool('group: eks.amazonaws.com, kind: NodeClass, name: default'),
    },
    { name: 'an external issuer', files: OWN_CLUSTER + certificate('{ name: a, kind: Issuer, group: example.com }') },
  ],
  invalid: [
    {
      name: 'a storage class in values',
      files: `${OWN_CLUSTER}${storageClass('gp3')}${release('alertmanager', '1.13.1', 'values = [yamlencode({ persistence = { enabled = true, storageClass = "ebs-gp3" } })]')}`,
      findings: [{ at: '"ebs-gp3"', severity: 'warning', message: /or name `gp3`/ }],
      fixed: null,
    },
    { name: 'an ingress class', files: OWN_CLUSTER + nginx + ingress('alb'), findings: [{ at: 'alb' }], fixed: null },
    {
      name: 'a node class',
      files: OWN_CLUSTER + pool('group: karpenter.k8s.aws, kind: EC2NodeClass, name: default'),
      findings: [{ at: 'default', message: /launch no node/ }],
      fixed: null,
    },
    {
      name: 'an issuer in another namespace',
      files: OWN_CLUSTER + issuer('Issuer', 'kube-system/own') + certificate('name: own'),
      findings: [{ at: 'own', message: /in this namespace/ }],
      fixed: null,
    },
    {
      name: 'a ClusterIssuer without its kind',
      files: OWN_CLUSTER + issuer('ClusterIssuer', 'own') + certificate('name: own'),
      findings: [{ at: 'own' }],
      fixed: [['        name: own\n', '        name: own\n        kind: ClusterIssuer\n']],
    },
    {
      name: 'a text that another object shares, where it is right',
      files: `${OWN_CLUSTER}${issuer('ClusterIssuer', 'own')}${issuer('Issuer', 'kube-system/own').replace('"issuer"', '"local"')}${certificate(
        'name: own',
      ).replace(
        'yaml_body',
        'for_each = toset(["default", "kube-system"])\n  override_namespace = each.key\n  yaml_body',
      )}`,
      findings: [{ at: 'own' }],
      fixed: null,
    },
    {
      name: 'a misspelt store',
      files:
        OWN_CLUSTER +
        kubectl('store', objectYaml('external-secrets.io/v1', 'SecretStore', 'parameters')) +
        kubectl(
          'secret',
          objectYaml('external-secrets.io/v1', 'ExternalSecret', 'a', 'spec:\n  secretStoreRef:\n    name: paramteers'),
        ),
      findings: [{ at: 'paramteers' }],
      fixed: [['paramteers', 'parameters']],
    },
  ],
});
