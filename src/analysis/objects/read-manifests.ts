// Turns decoded documents into manifests, for any source.
import type { Manifest, ManifestList, UnreadManifest } from '../../model/objects.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { nonSensitiveText, possibleValues, textOf, unknown, valueAt } from '../../value/access.ts';
import { explainUnknown, listItems, NOT_GIVEN, unlessNull } from '../../value/collections.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';

/** What all the objects that one declaration applies have in common. */
export type ManifestOwner = Omit<Manifest, 'key' | 'apiVersion' | 'kind' | 'name' | 'body'>;

/** The first document of a text, in each branch of an unknown condition. It is unknown if it is not valid YAML. */
export const decodeManifestText = (text: Value): Value[] =>
  possibleValues(text).map((branch) => {
    const decoded = decodeYaml(branch, 'helm');
    return 'value' in decoded ? decoded.value : unknown(`its YAML cannot be read: ${decoded.error}`);
  });

/** The owner's `namespace` is for the objects that give none. */
export function readManifests(owner: ManifestOwner, documents: readonly Value[]): ManifestList {
  const items: Manifest[] = [];
  const unread: UnreadManifest[] = [];
  const sameKeys = new Map<string, Value[]>();
  for (const body of documents.flatMap(possibleValues).flatMap(expandList)) {
    if (body.kind === 'null') continue;
    const kindValue = valueAt(body, ['kind']);
    const kind = body.kind === 'map' ? nonSensitiveText(kindValue) : undefined;
    if (kind === undefined) {
      const reason = body.kind === 'map' ? 'its kind is unknown' : explainUnknown(body);
      unread.push({ address: owner.address, at: owner.at, reason, target: owner.target });
      continue;
    }
    const name = unlessNull(valueAt(body, ['metadata', 'name'])) ?? NOT_GIVEN;
    // A resource applies one object, so its address names it already.
    const key = owner.release ? `${kind}/${describeValue(name)}` : kind;
    const count = getOrCreate(sameKeys, key, (): Value[] => []).push(body);
    items.push({
      ...owner,
      key: count > 1 ? `${key}#${count}` : key,
      at: (owner.release && kindValue?.origin) || owner.at,
      conditional: owner.conditional || body.conditional === true,
      assumed: owner.assumed || body.assumed === true,
      apiVersion: valueAt(body, ['apiVersion']) ?? NOT_GIVEN,
      kind,
      name,
      namespace: unlessNull(valueAt(body, ['metadata', 'namespace'])) ?? owner.namespace,
      body,
    });
  }
  return { items, unread };
}

/** A document of the kind `List` only wraps its items. */
function expandList(body: Value): readonly Value[] {
  if (textOf(valueAt(body, ['kind'])) !== 'List') return [body];
  const { items, hidden } = listItems(valueAt(body, ['items']));
  return hidden ? [...items, unknown(hidden)] : items;
}

export const joinManifestLists = (lists: readonly ManifestList[]): ManifestList => ({
  items: lists.flatMap(({ items }) => items),
  unread: lists.flatMap(({ unread }) => unread),
});
