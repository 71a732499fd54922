import { controller } from '../../support/clusters.ts';
import { kubectl, objectYaml, OWN_CLUSTER } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const targets = (type) => `  annotations:\n    alb.ingress.kubernetes.io/target-type: ${type}\n`;
const service = (spec = '{}', annotations = '') =>
  kubectl('service', objectYaml('v1', 'Service', 'web', `${annotations}spec: ${spec}`));
const ingress = (annotations = '', className = 'alb') =>
  kubectl(
    'ingress',
    objectYaml(
      'networking.k8s.io/v1',
      'Ingress',
      'web',
      `${annotations}spec:\n  ingressClassName: ${className}\n  defaultBackend: { service: { name: web, port: { number: 80 } } }`,
    ),
  );
const cluster = OWN_CLUSTER + controller();

testRule('reference-no-node-port', {
  valid: [
    { name: 'pods as targets', files: cluster + service() + ingress(targets('ip')) },
    {
      name: "the Service's annotation wins",
      files: cluster + service('{}', targets('ip')) + ingress(targets('instance')),
    },
    { name: 'a node port', files: cluster + service('{ type: NodePort }') + ingress() },
    { name: 'an unknown type', files: cluster + service('{ type: "${var.type}" }') + ingress() },
    {
      name: "the controller's default",
      files: OWN_CLUSTER + controller({ defaultTargetType: 'ip' }) + service() + ingress(),
    },
    {
      name: "the class's parameters",
      files: OWN_CLUSTER + controller({ 'ingressClassParams.spec.targetType': 'ip' }) + service() + ingress(),
    },
    { name: 'another class', files: cluster + service() + ingress('', 'nginx') },
    { name: 'a Service that is out of view', files: cluster + ingress() },
  ],
  invalid: [
    {
      name: 'the default type',
      files: cluster + service() + ingress(),
      findings: [{ at: 'resource "kubectl_manifest" "ingress"', severity: 'warning' }],
      fixed: null,
    },
    {
      name: 'an annotation that asks for nodes',
      files:
        OWN_CLUSTER +
        controller({ defaultTargetType: 'ip' }) +
        service('{ type: ClusterIP }') +
        ingress(targets('instance')),
      findings: [{ at: 'instance' }],
      fixed: null,
    },
  ],
});
