// Rules in a `patch` block, which `helm_release` does not have.
import type { HelmInstall } from '../../eks/model.ts';
import { blockSettings, nestedOrOne, type Settings } from '../../eks/settings.ts';
import type { Instance, Member } from '../../terraform/types.ts';
import { contains } from '../../text/span.ts';
import { inheriting, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { decoded, holdsRules, rulesIn, type Request } from './request.ts';

export function requestsInPatches({ declaredBy }: HelmInstall): Request[] {
  if (!('type' in declaredBy)) return [];
  return declaredBy.members
    .filter(({ name }) => /^patch(?:es)?$/.test(name))
    .flatMap((member) => {
      const patches = patchesIn(declaredBy, member);
      const requests = patches.flatMap((patch) => requestOf(patch, member) ?? []);
      // The member goes as a whole, and so would a patch in it that is about something else.
      const isWhole = requests.length === patches.length && member.form !== 'dynamic';
      return isWhole ? requests : requests.map((request) => ({ ...request, rules: undefined }));
    });
}

function patchesIn(release: Instance, { name, form, span }: Member): readonly Settings[] {
  if (form === 'block' || form === 'dynamic') {
    return release
      .blocks(name)
      .filter((block) => contains(span, block.span))
      .map(blockSettings);
  }
  return nestedOrOne(blockSettings(release), name).items;
}

function requestOf(settings: Settings, { span, nameSpan }: Member): Request | undefined {
  const text = settings.get('patch');
  const patch = text && decoded(text);
  const [aim] = nestedOrOne(settings, 'target').items;
  const kind = textOf(aim?.get('kind') ?? valueAt(patch, ['kind']));
  const named = (key: string): string | undefined => {
    const value = aim?.get(key) ?? valueAt(patch, ['metadata', key]);
    return value && (value.sensitive ? '' : (textOf(value) ?? ''));
  };
  const lists = patch ? listsIn(patch) : [];
  if (kind !== 'ClusterRole' && kind !== 'Role' && !lists.some((list) => list && holdsRules(list))) return undefined;

  const rules = lists.map((list) => list && rulesIn(list));
  const isCertain = !settings.conditional && rules.length > 0 && !rules.includes(undefined);
  return {
    at: nameSpan,
    spans: [span],
    target: { kind, name: named('name'), namespace: named('namespace') },
    rules: isCertain ? rules.flatMap((some) => some ?? []) : undefined,
    removal: [{ kind: 'remove-member', member: span }],
  };
}

/** The rules that each part of a JSON patch or a strategic one adds; undefined for a part that does something else. */
function listsIn(patch: Value): (Value | undefined)[] {
  if (patch.kind === 'list') {
    return [...patch.items.map((item) => addedBy(inheriting(item, patch))), ...(patch.open ? [undefined] : [])];
  }
  if (patch.kind !== 'map') return [];
  const rest = [...patch.entries.keys()].filter((key) => !['apiVersion', 'kind', 'metadata', 'rules'].includes(key));
  const metadata = valueAt(patch, ['metadata']);
  const setsMetadata = ['labels', 'annotations'].some((key) => valueAt(metadata, [key]));
  return [valueAt(patch, ['rules']), ...(rest.length > 0 || setsMetadata ? [undefined] : [])];
}

function addedBy(operation: Value): Value | undefined {
  const adds = textOf(valueAt(operation, ['op'])) === 'add';
  const isOnRules = /^\/rules(?:\/(?:-|\d+))?$/.test(textOf(valueAt(operation, ['path'])) ?? '');
  return adds && isOnRules ? valueAt(operation, ['value']) : undefined;
}
