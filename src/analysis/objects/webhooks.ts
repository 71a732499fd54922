// The admission webhooks that stand in an object's way while their pods are not ready.
import type { Cluster } from '../../model/cluster.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup } from '../../model/objects.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { getMember, listEntries, listItems, unlessNull } from '../../value/collections.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { effectiveNamespace, findObjects, type ClusterObject } from './inventory.ts';

export const CONFIGURATION_KINDS = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'];
const NAMESPACE_LABEL = 'kubernetes.io/metadata.name';

/** As Kubernetes names the resource of one of its own kinds. */
export const toResourceName = (kind: string): string =>
  `${kind
    .toLowerCase()
    .replace(/^endpoints$/, 'endpoint')
    .replace(/[su]s$/, '$&e')
    .replace(/(?<![aeiou])y$/, 'ie')}s`;

function lists(list: Value | undefined, wanted: string): boolean {
  return listItems(list).items.some((item) => !item.conditional && ['*', wanted].includes(textOf(item) ?? '?'));
}

/**
 * Whether a selector takes in the object. Only `NotIn` and `DoesNotExist` can pass: they are how a webhook leaves out
 * its own objects, by labels that no other carries, while any other term asks objects to opt in.
 */
function selects(selector: Value | undefined, namespace: Value): boolean {
  const labels = listEntries(getMember(selector, 'matchLabels'));
  const terms = listItems(getMember(selector, 'matchExpressions'));
  if (labels.hidden || labels.items.length > 0 || terms.hidden) return false;
  return terms.items.every((term) => {
    const operator = textOf(getMember(term, 'operator'));
    const values = listItems(getMember(term, 'values'));
    const isByName = [NAMESPACE_LABEL, 'name', undefined].includes(textOf(getMember(term, 'key')));
    const mayExclude = isByName && (values.hidden || values.items.some((name) => mayMatch(name, namespace)));
    return operator === 'DoesNotExist' || (operator === 'NotIn' && !mayExclude);
  });
}

function blocks(webhook: Value, object: ClusterObject): boolean {
  const policy = unlessNull(getMember(webhook, 'failurePolicy'));
  const isInCluster = valueAt(webhook, ['clientConfig', 'service'])?.kind === 'map';
  const matches = (rule: Value): boolean =>
    lists(getMember(rule, 'operations'), 'CREATE') &&
    lists(getMember(rule, 'apiGroups'), readApiGroup(object) ?? '?') &&
    lists(getMember(rule, 'resources'), toResourceName(object.kind));
  return (
    !webhook.conditional &&
    isInCluster &&
    (!policy || textOf(policy) === 'Fail') &&
    listItems(getMember(webhook, 'rules')).items.some(matches) &&
    ['namespaceSelector', 'objectSelector'].every((key) => selects(getMember(webhook, key), effectiveNamespace(object)))
  );
}

export const isBlockedBy = ({ body }: ClusterObject, object: ClusterObject): boolean =>
  listItems(getMember(body, 'webhooks')).items.some((webhook) => blocks(webhook, object));

/** The configurations, of other releases, whose webhook refuses to create an object of a built-in kind while it is down. */
export const findBlockingWebhooks = (model: Model, cluster: Cluster, object: ClusterObject): ClusterObject[] =>
  CONFIGURATION_KINDS.flatMap((kind) => findObjects(model, kind, cluster)).filter(
    (each) => each.release && each.release.address !== object.owner.address && isBlockedBy(each, object),
  );
