import { fillInClusterNames } from '../../../analysis/joins/names.ts';
import type { Tag, Tags, TagSite } from '../../../model/infrastructure.ts';
import type { Instance, RemoteModuleCall, ResourceInstance } from '../../../terraform/types.ts';
import { isSpanWithin } from '../../../text/span.ts';
import { formatPath, possibleValues, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { findAwsProvider } from '../clusters/provider.ts';
import { readIgnoreChanges } from '../lifecycle.ts';
import type { TerraformModel } from '../model.ts';

const UNREAD = unknown('the tags cannot be read');
export const UNREAD_TAGS: Tags = [{ key: UNREAD, value: UNREAD }];

function listTags(map: Value, model: TerraformModel): Tags {
  // Whatever calls a library may pass any tags.
  if (map.assumed && model.configuration.role !== 'root') return UNREAD_TAGS;
  if (map.kind === 'null') return [];
  if (map.kind !== 'map') return UNREAD_TAGS;
  const isOpen = map.open && !map.exhaustive && !map.isWrittenOut;
  return [...map.entries.values(), ...(map.unkeyed ?? []), ...(isOpen ? UNREAD_TAGS : [])];
}

/** Keeps a tag whose value is null, which is how people take a module's own tag away. */
export const readTagsWithNulls = (maps: readonly (Value | undefined)[], model: TerraformModel): Tag[] =>
  maps
    .flatMap((map) => (map ? possibleValues(map) : []))
    .flatMap((map) => listTags(map, model))
    .map(({ key, value }) => ({ key: fillInClusterNames(key, model), value: fillInClusterNames(value, model) }));

export const readTags = (maps: readonly (Value | undefined)[], model: TerraformModel): Tag[] =>
  readTagsWithNulls(maps, model).filter(({ value }) => value.kind !== 'null');

/** The provider's `default_tags`. Where Terraform is told to ignore some tags, something else is meant to set them. */
export function readImplicitTags(owner: ResourceInstance | RemoteModuleCall, model: TerraformModel): Tags {
  const provider = findAwsProvider(owner);
  if (provider?.blocks('ignore_tags').length || mayIgnoreTags(owner)) return UNREAD_TAGS;
  return readTags(provider?.blocks('default_tags').map((block) => block.attribute('tags')) ?? [], model);
}

const mayIgnoreTags = (owner: Instance): boolean =>
  readIgnoreChanges(owner).covers('tags') ||
  owner.blocks('lifecycle').some((block) => block.listedNames('ignore_changes')?.join().includes('tags'));

/** The tags of `aws_ec2_tag` resources, but for those whose target is plainly of another kind. */
export function readAddedTags(otherKind: RegExp, model: TerraformModel): Tags {
  return model.configuration.resources(['aws_ec2_tag']).flatMap((tag) => {
    const target = tag.attribute('resource_id')?.reference;
    if (target && otherKind.test(`${target.address}.${formatPath(target.path)}`)) return [];
    const read = (name: string): Value => fillInClusterNames(tag.attribute(name) ?? UNREAD, model);
    return { key: read('key'), value: read('value') };
  });
}

/** A map that is typed elsewhere, as in a local, may tag other things too. */
export function locateTagInput(call: Instance, input: string): TagSite | undefined {
  const member = call.members.find(({ name }) => name === input);
  if (!member) return { span: call.span, input };
  const map = call.attribute(input);
  return map?.kind === 'map' && map.origin && isSpanWithin(map.origin, member.span) ? { span: map.origin } : undefined;
}
