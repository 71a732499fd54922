// The objects for which a controller must find subnets by itself.
import {
  findObjects,
  isBuiltIn,
  listDeclaredObjects,
  readAnnotation,
  type ClusterObject,
} from '../../analysis/objects/inventory.ts';
import type { IngressTargets, LoadBalancerFacts } from '../../catalog/profile.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { Scheme } from './tags.ts';

export interface LoadBalancer {
  readonly object: ClusterObject;
  readonly scheme: Scheme;
}

function withScheme(object: ClusterObject, prefix: string, fallback?: Scheme): LoadBalancer[] {
  const written = readAnnotation(object, `${prefix}scheme`);
  const scheme = written ? textOf(written) : fallback;
  // Another Ingress of a group may name the subnets.
  const mayNameSubnets = ['subnets', 'group.name'].some((name) => readAnnotation(object, prefix + name));
  return !mayNameSubnets && (scheme === 'internal' || scheme === 'internet-facing') ? [{ object, scheme }] : [];
}

export function listLoadBalancers(
  controller: Install,
  facts: LoadBalancerFacts & Pick<IngressTargets, 'classKey' | 'defaultClass' | 'parametersKind'>,
  model: Model,
): LoadBalancer[] {
  const { cluster } = controller.target();
  const values = controller.values.effective;
  const list = (kind: string): ClusterObject[] =>
    findObjects(model, kind, cluster).filter(
      (object) => isBuiltIn(object) && !object.conditional && !object.isOptional && object.target().cluster === cluster,
    );
  const served = valueAt(values, [facts.classKey]);
  // A class's parameters can name the subnets and the scheme.
  const hasParameters =
    valueAt(values, facts.parametersPath) !== undefined ||
    listDeclaredObjects(model).some(({ kind }) => kind === facts.parametersKind);
  const ingresses = (hasParameters ? [] : list('Ingress')).filter((ingress) => {
    const wanted =
      readAnnotation(ingress, 'kubernetes.io/ingress.class') ?? valueAt(ingress.body, ['spec', 'ingressClassName']);
    return textOf(wanted) === (served ? (textOf(served) ?? null) : facts.defaultClass);
  });
  const services = list('Service').filter(
    (service) =>
      textOf(valueAt(service.body, ['spec', 'type'])) === 'LoadBalancer' &&
      facts.serviceTypes.includes(textOf(readAnnotation(service, `${facts.servicePrefix}type`)) ?? ''),
  );
  return [
    // The catalog may not record the annotations of an Ingress that a chart renders.
    ...ingresses.flatMap((each) => withScheme(each, facts.ingressPrefix, each.manifest && 'internal')),
    ...services.flatMap((each) => withScheme(each, facts.servicePrefix)),
  ];
}
