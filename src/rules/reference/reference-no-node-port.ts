import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import {
  effectiveNamespace,
  findInstalls,
  findObjects,
  isBuiltIn,
  listDeclaredObjects,
  readAnnotation,
  type ClusterObject,
} from '../../analysis/objects/inventory.ts';
import { listRenderedObjects } from '../../analysis/objects/rendered.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { IngressTargets } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { isBlank, textOf, valueAt } from '../../value/access.ts';
import { getMember, listItems, unlessNull } from '../../value/collections.ts';
import { isSameText, mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listReleasesWithKey } from './releases.ts';

export const referenceNoNodePort: Rule = {
  id: 'reference-no-node-port',
  summary: 'An Ingress sends traffic to the nodes, but its Service has no node port',
  *check({ model }) {
    if (!model.installs.some((install) => findPublishedProfile(install)?.ingressTargets)) return;
    const rendered = listReleasesWithKey(model, /ingress/i).flatMap((release) => listRenderedObjects(release).items);
    for (const ingress of [...listDeclaredObjects(model), ...rendered]) {
      if (ingress.kind === 'Ingress' && isBuiltIn(ingress) && !ingress.conditional) yield* checkIngress(ingress, model);
    }
  },
};

/** The one controller on the cluster, if it certainly serves the Ingress and nothing but its values configures it. */
function findController(
  ingress: ClusterObject,
  model: Model,
): { release: HelmInstall; facts: IngressTargets } | undefined {
  const { cluster } = ingress.target();
  const [release, another] = findInstalls(model, cluster).filter((each) => findPublishedProfile(each)?.ingressTargets);
  const facts = release && findPublishedProfile(release)?.ingressTargets;
  if (release?.kind !== 'helm' || !facts || another || release.target().cluster !== cluster) return undefined;
  const wanted =
    readAnnotation(ingress, 'kubernetes.io/ingress.class') ?? valueAt(ingress.body, ['spec', 'ingressClassName']);
  const served = valueAt(release.values.effective, [facts.classKey]);
  if (!wanted || textOf(wanted) !== (served ? (textOf(served) ?? null) : facts.defaultClass)) return undefined;
  // A class's parameters override every annotation.
  const hasParameters =
    listDeclaredObjects(model).some(({ kind }) => kind === facts.parametersKind) ||
    [...walkValue(release.values.effective)].some(({ path }) => path.length > 1 && /target-?type/i.test(path.join()));
  return hasParameters || !areAllValueKeysKnown(release) ? undefined : { release, facts };
}

function listBackendServices({ body }: ClusterObject): Value[] {
  const paths = listItems(valueAt(body, ['spec', 'rules'])).items.flatMap(
    (rule) => listItems(valueAt(rule, ['http', 'paths'])).items,
  );
  return [valueAt(body, ['spec', 'defaultBackend']), ...paths.map((path) => getMember(path, 'backend'))]
    .filter((backend) => textOf(valueAt(backend, ['service', 'port', 'name'])) !== 'use-annotation')
    .flatMap((backend) => valueAt(backend, ['service', 'name']) ?? [])
    .filter(({ conditional }) => !conditional);
}

function findClusterIpService(name: Value, ingress: ClusterObject, model: Model): ClusterObject | undefined {
  const namespace = effectiveNamespace(ingress);
  const [service, another] = findObjects(model, 'Service', ingress.target().cluster).filter(
    (each) => isBuiltIn(each) && mayMatch(each.name, name) && mayMatch(effectiveNamespace(each), namespace),
  );
  if (!service || another || service.conditional) return undefined;
  const type = unlessNull(valueAt(service.body, ['spec', 'type']));
  const isSame = isSameText(service.name, name) && isSameText(effectiveNamespace(service), namespace);
  return isSame && (!type || (!type.assumed && (isBlank(type) || textOf(type) === 'ClusterIP'))) ? service : undefined;
}

function checkIngress(ingress: ClusterObject, model: Model): Problem[] {
  const controller = findController(ingress, model);
  if (!controller || ingress.release?.callerMaySupplyValues()) return [];
  const { release, facts } = controller;
  for (const name of listBackendServices(ingress)) {
    const service = findClusterIpService(name, ingress, model);
    if (!service) continue;
    const annotated = readAnnotation(service, facts.annotation) ?? readAnnotation(ingress, facts.annotation);
    const type = annotated ?? valueAt(release.values.effective, [facts.defaultTypeKey]);
    if (type ? type.assumed || textOf(type) !== facts.nodeType : release.callerMaySupplyValues()) continue;
    return [
      {
        address: ingress.owner.address,
        subject: ingress.key,
        // Parameters of the class that are made elsewhere can still choose the other type.
        certain: false,
        span: annotated?.origin ?? ingress.at,
        title: `The ${formatObjectLabel(service)} has no node port for this Ingress`,
        detail:
          `The Ingress has ${code(facts.nodeType)} targets, which a \`ClusterIP\` Service cannot give, so the controller will ` +
          `not build the load balancer. Annotate the Ingress with ${code(`${facts.annotation}: ${facts.podType}`)}, or make the Service a \`NodePort\`.`,
        related: [{ message: 'This is the Service', span: service.at }],
        noFix: 'Either edit would do, and both expose the Service through a new load balancer.',
      },
    ];
  }
  return [];
}
