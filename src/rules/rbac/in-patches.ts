// Rules in a `patch` block, which `helm_release` does not have.
import { blockSettings, readNestedOrSingle, type Settings } from '../../sources/terraform/settings.ts';
import type { Instance, BlockMember } from '../../terraform/types.ts';
import { contains } from '../../text/span.ts';
import { inheritMarks, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { decodeIfRulesText, holdsRules, readRuleList, type RbacRequest } from './request.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';

export function findRequestsInPatches({ declaredBy }: TerraformHelmInstall): RbacRequest[] {
  if (!('type' in declaredBy)) return [];
  return declaredBy.members
    .filter(({ name }) => /^patch(?:es)?$/.test(name))
    .flatMap((member) => {
      const patches = listPatches(declaredBy, member);
      const requests = patches.flatMap((patch) => readPatchRequest(patch, member) ?? []);
      // The fix removes the whole argument or block, so every patch in it must be about RBAC rules.
      const isWhole = requests.length === patches.length && member.form !== 'dynamic';
      return isWhole ? requests : requests.map((request) => ({ ...request, rules: undefined }));
    });
}

function listPatches(release: Instance, { name, form, span }: BlockMember): readonly Settings[] {
  if (form === 'block' || form === 'dynamic') {
    return release
      .blocks(name)
      .filter((block) => contains(span, block.span))
      .map(blockSettings);
  }
  return readNestedOrSingle(blockSettings(release), name).items;
}

function readPatchRequest(settings: Settings, { span, nameSpan }: BlockMember): RbacRequest | undefined {
  const text = settings.get('patch');
  const patch = text && decodeIfRulesText(text);
  const [aim] = readNestedOrSingle(settings, 'target').items;
  const kind = textOf(aim?.get('kind') ?? valueAt(patch, ['kind']));
  const named = (key: string): string | undefined => {
    const value = aim?.get(key) ?? valueAt(patch, ['metadata', key]);
    return value && (value.sensitive ? '' : (textOf(value) ?? ''));
  };
  const lists = patch ? listAddedRules(patch) : [];
  if (kind !== 'ClusterRole' && kind !== 'Role' && !lists.some((list) => list && holdsRules(list))) return undefined;

  const rules = lists.map((list) => list && readRuleList(list));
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
function listAddedRules(patch: Value): (Value | undefined)[] {
  if (patch.kind === 'list') {
    return [
      ...patch.items.map((item) => readAddOperation(inheritMarks(item, patch))),
      ...(patch.open ? [undefined] : []),
    ];
  }
  if (patch.kind !== 'map') return [];
  const rest = [...patch.entries.keys()].filter((key) => !['apiVersion', 'kind', 'metadata', 'rules'].includes(key));
  const metadata = valueAt(patch, ['metadata']);
  const setsMetadata = ['labels', 'annotations'].some((key) => valueAt(metadata, [key]));
  return [valueAt(patch, ['rules']), ...(rest.length > 0 || setsMetadata ? [undefined] : [])];
}

function readAddOperation(operation: Value): Value | undefined {
  const adds = textOf(valueAt(operation, ['op'])) === 'add';
  const isOnRules = /^\/rules(?:\/(?:-|\d+))?$/.test(textOf(valueAt(operation, ['path'])) ?? '');
  return adds && isOnRules ? valueAt(operation, ['value']) : undefined;
}
