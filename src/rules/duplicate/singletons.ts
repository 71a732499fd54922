// Add-ons of which a cluster can run only one, whatever the releases are called. From their charts' templates.
import type { Install } from '../../model/install.ts';
import { valueAt } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';

interface Singleton {
  readonly outcome: string;
  /** The second install fails. Otherwise both may install, and then work against each other. */
  readonly collides: boolean;
  /** Values that people set in order to run a second one, or a part of one. */
  readonly unless?: readonly KeyPath[];
}

const collidingSingleton = (objects: string, ...unless: KeyPath[]): Singleton => ({
  outcome: `Both own ${objects}, so the second will fail or take it over.`,
  collides: true,
  unless,
});

const competingSingleton = (work: string, ...unless: KeyPath[]): Singleton => ({
  outcome: `The second is likely to fail over objects that the first owns; if not, both will ${work}.`,
  collides: false,
  unless,
});

const CSI_DRIVER = 'the same `CSIDriver` object';

const SINGLETONS = new Map<string, Singleton>([
  ['aws-ebs-csi-driver', collidingSingleton(CSI_DRIVER, ['nodeComponentOnly'])],
  ['aws-efs-csi-driver', collidingSingleton(CSI_DRIVER)],
  ['aws-fsx-csi-driver', collidingSingleton(CSI_DRIVER)],
  [
    'aws-load-balancer-controller',
    competingSingleton('manage the same load balancers', ['ingressClass'], ['watchNamespace']),
  ],
  ['aws-mountpoint-s3-csi-driver', collidingSingleton(CSI_DRIVER)],
  ['cert-manager', competingSingleton('issue the same certificates')],
  ['cluster-autoscaler', competingSingleton('scale the same groups', ['autoscalingGroups'], ['autoDiscovery', 'tags'])],
  [
    'external-secrets',
    competingSingleton('write the same secrets', ['controllerClass'], ['scopedNamespace'], ['installCRDs']),
  ],
  ['karpenter', competingSingleton('launch nodes for the same pods')],
  ['keda', collidingSingleton("the external metrics API's `APIService`")],
  ['metrics-server', collidingSingleton("the metrics API's `APIService`", ['apiService', 'create'])],
  ['secrets-store-csi-driver', collidingSingleton(CSI_DRIVER)],
  ['vpc-cni', collidingSingleton('the `aws-node` DaemonSet', ['nameOverride'], ['fullnameOverride'])],
]);

export function findSingletonClaim(install: Install): { key: string; outcome: string; certain: boolean } | undefined {
  // A chart of one's own under such a name mostly holds the add-on's custom resources.
  if (install.kind === 'helm' && install.chart?.source !== 'catalog') return undefined;
  const key = install.name === 'aws-vpc-cni' ? 'vpc-cni' : (install.name ?? '');
  const singleton = SINGLETONS.get(key);
  if (!singleton) return undefined;
  const settings = (singleton.unless ?? []).flatMap((path) => valueAt(install.values.effective, path) ?? []);
  if (settings.some(({ kind }) => kind !== 'unknown')) return undefined;
  const mayBeSet = settings.length > 0 || (Boolean(singleton.unless?.length) && install.callerMaySupplyValues());
  return { key, outcome: singleton.outcome, certain: singleton.collides && !mayBeSet };
}
