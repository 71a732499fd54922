import {
  areAllObjectsListed,
  findObjects,
  readAnnotation,
  type ClusterObject,
} from '../../analysis/objects/inventory.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isCertainlyOff } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { groupBy } from '../../util/group.ts';
import { textOf } from '../../value/access.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listClaimsOn, mayAddonCreateStorageClass, mayBindToDeclaredVolume } from './storage.ts';

/** Source: the release notes for Kubernetes 1.30 in the Amazon EKS User Guide. */
const FIRST_MINOR_WITHOUT_DEFAULT = 30;
const DEFAULT_ANNOTATIONS = [
  'storageclass.kubernetes.io/is-default-class',
  'storageclass.beta.kubernetes.io/is-default-class',
];

export const referenceNoDefaultClass: Rule = {
  id: 'reference-no-default-class',
  summary: 'A volume claim names no storage class, and a new cluster has no default one',
  *check({ model, base }) {
    for (const cluster of model.clusters()) {
      const { definition } = cluster;
      const minor = Number(/^1\.(\d+)$/.exec(textOf(definition?.version) ?? '')?.[1]);
      if (!definition || !(minor >= FIRST_MINOR_WITHOUT_DEFAULT)) continue;
      const claims = listClaimsOn(cluster, model).filter(
        ({ className, object }) => !className && !object.release?.callerMaySupplyValues(),
      );
      if (claims.length === 0 || mayHaveDefaultClass(cluster, model)) continue;
      const existed = base?.model?.clusters().some((each) => each.definition?.address === definition.address);
      for (const [address, [{ object }]] of groupBy(claims, (claim) => claim.object.owner.address)) {
        yield {
          address,
          subject: 'default',
          certain: false,
          advisory: !base || existed,
          span: object.at,
          title: `The ${formatObjectLabel(object)} needs a default storage class`,
          detail:
            'Its claim names no class, and a cluster that is created at Kubernetes 1.30 or later has no default one, so the ' +
            'claim will stay pending. A cluster that was upgraded keeps `gp2` as its default. Name a class, or mark one as the default.',
          related: [{ message: 'Nothing gives this cluster a default class', span: definition.at }],
        };
      }
    }
  },
};

const mayBeDefault = (object: ClusterObject): boolean =>
  DEFAULT_ANNOTATIONS.some((name) => {
    const flag = readAnnotation(object, name);
    return flag !== undefined && !isCertainlyOff(flag);
  });

const mayHaveDefaultClass = (cluster: Cluster, model: Model): boolean =>
  findObjects(model, 'StorageClass', cluster).some(mayBeDefault) ||
  mayAddonCreateStorageClass(model, cluster) ||
  mayBindToDeclaredVolume(model, cluster) ||
  model.unseen.mayAnnotate('StorageClass') ||
  !areAllObjectsListed(model, cluster) ||
  model.unseen.mayBeDeclaredElsewhere('is-default-class');
