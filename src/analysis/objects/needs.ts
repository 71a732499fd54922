// What has to exist before a part of a cluster can be created, and which parts supply it.
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import { mayBeSameCluster, type Cluster } from '../../model/cluster.ts';
import { isCertainlyOff, isOffByDefault, type Declaration, type Presence } from '../../model/declaration.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup } from '../../model/objects.ts';
import type { Span } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeForUnit, memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText, textOf, toBoolean, valueAt } from '../../value/access.ts';
import { isSameText, mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { listServiceAccounts } from '../installs/accounts.ts';
import { installsCrds } from '../installs/crds.ts';
import { findInstalls, findObjects, isClusterScoped, listAllObjects, type ClusterObject } from './inventory.ts';
import { listVolumeClaims } from './pods.ts';
import { listRenderedObjects } from './rendered.ts';
import { findBlockingWebhooks } from './webhooks.ts';

export interface Supplier {
  readonly part: Declaration;
  /** False when it only may supply the thing, as a namespace of unknown name does. */
  readonly certain: boolean;
}

export interface Need {
  readonly kind: 'crd' | 'namespace' | 'storage-class' | 'webhook' | 'association' | 'cluster';
  /** Of the thing needed: a kind for a CRD or a webhook, and a service account for an association. */
  readonly name: string;
  readonly waiter: Declaration;
  /** The object that needs it, if one does. */
  readonly object?: ClusterObject;
  readonly at: Span;
  readonly cluster: Cluster;
  /** What supplies it in a model, which may also be the base's. It leaves out what is on another cluster, if given one. */
  readonly findSuppliers: (model: Model, cluster: Cluster) => Supplier[];
}

export const BUILT_IN_NAMESPACE = /^(?:default|kube-system|kube-public|kube-node-lease|)$/;
/** Kubernetes' own API groups have no dot, or are among these. */
const BUILT_IN_GROUP = /^[a-z]*$|^(?:rbac\.authorization|[a-z]+)\.k8s\.io$/;

const isOn = (part: Presence): boolean => !isOffByDefault(part);

const toSupplier = (object: ClusterObject, matches = true): Supplier => ({
  part: object.owner,
  certain: matches && !object.isOptional && isOn(object.owner),
});

const indexDefinitions = memoizeForUnit((model: Model) =>
  groupBy(
    listAllObjects(model).filter(({ kind }) => kind === 'CustomResourceDefinition'),
    ({ body }) => `${textOf(valueAt(body, ['spec', 'group']))}/${textOf(valueAt(body, ['spec', 'names', 'kind']))}`,
  ),
);

export function findDefinitionSuppliers(model: Model, cluster: Cluster, group: string, kind: string): Supplier[] {
  const definitions = (indexDefinitions(model).get(`${group}/${kind}`) ?? []).filter(({ target }) =>
    mayBeSameCluster(target().cluster, cluster),
  );
  // Where an add-on's objects are not known, as a managed one's never are, its profile still names its API groups.
  const addons = findInstalls(model, cluster).filter((install) => {
    if (!findPublishedProfile(install)?.crds?.groups.includes(group)) return false;
    const rendered = install.kind === 'helm' ? listRenderedObjects(install) : undefined;
    return !rendered || (!rendered.complete && rendered.items.length === 0);
  });
  return [
    ...definitions.map((object) => toSupplier(object)),
    ...addons.map((part) => ({ part, certain: installsCrds(part) })),
  ];
}

export function mayCreateNamespace({ options: { createNamespace: creates } }: HelmInstall): boolean {
  return creates !== undefined && creates.kind !== 'null' ? !isCertainlyOff(creates) : creates?.assumed === true;
}

const findNamedSuppliers = (model: Model, cluster: Cluster, kind: string, name: Value): Supplier[] =>
  findObjects(model, kind, cluster)
    .filter((object) => mayMatch(object.name, name))
    .map((object) => toSupplier(object, isSameText(object.name, name)));

// Each release asks for its namespace, and few of them can make one.
const listNamespaceMakers = memoizeWeak((installs: readonly Install[]) =>
  installs.filter((install) => install.kind === 'managed' || mayCreateNamespace(install)),
);

export function findNamespaceSuppliers(model: Model, cluster: Cluster, namespace: Value): Supplier[] {
  const words = textOf(namespace)?.split('-') ?? [];
  const installs = listNamespaceMakers(findInstalls(model, cluster)).flatMap((part): Supplier[] => {
    if (part.kind === 'managed') {
      // A managed add-on makes a namespace that is named much as it is.
      const sharesWord = part.name?.split('-').some((word) => words.includes(word)) ?? true;
      return part.movedNamespace || sharesWord ? [{ part, certain: false }] : [];
    }
    if (!mayMatch(part.namespace, namespace)) return [];
    const creates = toBoolean(part.options.createNamespace) === true && isSameText(part.namespace, namespace);
    return [{ part, certain: creates && isOn(part) && !part.options.isDeclaredInNamespace }];
  });
  return [...findNamedSuppliers(model, cluster, 'Namespace', namespace), ...installs];
}

type PartialNeed = Pick<Need, 'kind' | 'name' | 'findSuppliers'> & { readonly at?: Span };

function needNamespace(namespace: Value | undefined): PartialNeed[] {
  const name = nonSensitiveText(namespace);
  if (!namespace || name === undefined || BUILT_IN_NAMESPACE.test(name)) return [];
  return [
    { kind: 'namespace', name, findSuppliers: (model, cluster) => findNamespaceSuppliers(model, cluster, namespace) },
  ];
}

function listObjectNeeds(object: ClusterObject): PartialNeed[] {
  const { kind } = object;
  const group = readApiGroup(object);
  if (group === undefined) return [];
  const classes = listVolumeClaims(object).flatMap(({ className, conditional }): PartialNeed[] => {
    const name = nonSensitiveText(className);
    if (!className || name === undefined || conditional) return [];
    const findSuppliers: Need['findSuppliers'] = (model, cluster) =>
      findNamedSuppliers(model, cluster, 'StorageClass', className);
    return [{ kind: 'storage-class', name, at: className.origin, findSuppliers }];
  });
  const served: PartialNeed = BUILT_IN_GROUP.test(group)
    ? {
        kind: 'webhook',
        at: object.owner.at,
        name: kind,
        findSuppliers: (model, cluster) => findBlockingWebhooks(model, cluster, object).map((each) => toSupplier(each)),
      }
    : {
        kind: 'crd',
        name: kind,
        findSuppliers: (model, cluster) => findDefinitionSuppliers(model, cluster, group, kind),
      };
  return [served, ...classes, ...(isClusterScoped(kind) ? [] : needNamespace(object.namespace))];
}

function listAssociationNeeds(model: Model): Need[] {
  if (model.identities.associations().length === 0) return [];
  return model.installs.flatMap(listServiceAccounts).flatMap(({ install, name, namespace, roleArn, isController }) => {
    const text = nonSensitiveText(name);
    // With a role annotation, the pods get their credentials through IRSA.
    if (!isController || roleArn || text === undefined) return [];
    const findSuppliers: Need['findSuppliers'] = (other, cluster) =>
      other.identities.associations().flatMap((association) => {
        const { serviceAccount, declaration: part } = association;
        const mayBeIt = mayMatch(serviceAccount, name) && mayMatch(association.namespace, namespace);
        if (!mayBeIt || !mayBeSameCluster(association.cluster, cluster)) return [];
        const isSame = isSameText(serviceAccount, name) && isSameText(association.namespace, namespace);
        return [{ part, certain: isSame && isOn(association) && association.cluster === cluster }];
      });
    const { cluster } = install.target();
    return [{ kind: 'association', name: text, waiter: install, at: install.at, cluster, findSuppliers } as const];
  });
}

/** A provider waits for the cluster by its own settings. What goes through the EKS API has only the cluster's name. */
function listClusterNeeds(model: Model): Need[] {
  const parts = [
    ...model.installs.flatMap((part) => (part.kind === 'managed' ? [{ part, ...part.target() }] : [])),
    ...model.identities
      .associations()
      .map(({ declaration, cluster }) => ({ part: declaration, cluster, guessed: false })),
  ];
  return parts.flatMap(({ part, cluster, guessed }): Need[] => {
    const { definition } = cluster;
    if (!definition || guessed) return [];
    const findSuppliers: Need['findSuppliers'] = (other) =>
      other
        .clusters()
        .flatMap((each) =>
          each.definition?.address === definition.address
            ? [{ part: each.definition, certain: !definition.conditional }]
            : [],
        );
    return [{ kind: 'cluster', name: '', waiter: part, at: part.at, cluster, findSuppliers }];
  });
}

/** One for each waiter and thing needed, whether or not anything in view supplies it. */
export function listNeeds(model: Model): Need[] {
  const releases = model.installs.filter((install) => install.kind === 'helm');
  const ofReleases = releases.flatMap((waiter) =>
    needNamespace(waiter.namespace).map((need): Need => ({
      ...need,
      waiter,
      at: waiter.namespaceAt ?? waiter.at,
      cluster: waiter.target().cluster,
    })),
  );
  // A release on its own has nothing to wait for, so its chart need not be rendered.
  const isAlone = releases.length < 2 && model.manifests().items.every(({ release }) => release);
  const ofObjects = (isAlone ? [] : listAllObjects(model))
    .filter(({ isOptional }) => !isOptional)
    .flatMap((object) =>
      listObjectNeeds(object).map((need): Need => ({
        ...need,
        waiter: object.owner,
        object,
        at: need.at ?? object.at,
        cluster: object.target().cluster,
      })),
    );
  const all = [...listClusterNeeds(model), ...listAssociationNeeds(model), ...ofReleases, ...ofObjects];
  const distinct = groupBy(all, ({ waiter, kind, name }) => JSON.stringify([waiter.address, kind, name]));
  // A default that leaves a part off may decide what it needs too, but any part needs its cluster.
  return Array.from(distinct.values(), ([first]) => first).filter(
    ({ kind, waiter }) => kind === 'cluster' || isOn(waiter),
  );
}
