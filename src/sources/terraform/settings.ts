import type { BlockView, Instance } from '../../terraform/types.ts';
import type { Span } from '../../text/span.ts';
import type { Value } from '../../value/value.ts';
import { listItems, getMember, unlessNull, type Listing } from '../../value/collections.ts';
import { type Presence, type SettingsSite, toAddress, type DeclaringBlock } from '../../model/declaration.ts';
import type { TerraformDeclaration } from './model.ts';

/** A block, or an object in a module's input: adapters read both alike. */
export interface Settings extends Presence {
  readonly at: Span;
  readonly site?: SettingsSite;
  readonly isWhollyUnknown?: boolean;
  /** Undefined when it is absent or null. */
  get(name: string): Value | undefined;
  /** A block's attribute as it is written. */
  sourceText?(name: string): string | undefined;
  /** The nested blocks of that type, or the objects in the list of that name. */
  nested(name: string): Listing<Settings>;
}

function listObjectSettings(collection: Value | undefined, at: Span): Listing<Settings> {
  const listing = listItems(collection);
  return { ...listing, items: listing.items.map((item) => objectSettings(item, item.origin ?? at)) };
}

export function blockSettings(block: BlockView | Instance): Settings {
  return {
    at: block.header,
    site: { kind: 'block', span: block.span },
    conditional: block.conditional,
    assumed: 'assumed' in block && block.assumed,
    get: (name) => unlessNull(block.attribute(name)),
    sourceText: (name) => block.attributeSourceText(name),
    nested(name) {
      const member = block.members.find((written) => written.name === name);
      if (member?.form !== 'attribute' && member?.form !== 'json') {
        return { items: block.blocks(name).map(blockSettings), assumed: block.areBlocksAssumed(name) };
      }
      const value = block.attribute(name);
      // In `.tf.json`, one object stands for one block.
      const isOne = member.form === 'json' && value?.kind === 'map';
      return listObjectSettings(isOne ? { kind: 'list', items: [value] } : value, member.span);
    },
  };
}

export function objectSettings(object: Value | undefined, at: Span): Settings {
  return {
    at,
    site: object?.kind === 'map' && object.origin ? { kind: 'object', span: object.origin } : undefined,
    isWhollyUnknown: object?.kind === 'unknown' && !object.candidates,
    conditional: object?.conditional === true,
    assumed: object?.assumed === true,
    get: (name) => unlessNull(getMember(object, name)),
    nested: (name) => listObjectSettings(getMember(object, name), at),
  };
}

/** Like `nested`, but one object counts as one block, as it does in a manifest. */
export function readNestedOrSingle(parent: Settings, name: string): Listing<Settings> {
  const value = parent.get(name);
  return value?.kind === 'map' ? { items: [objectSettings(value, parent.at)], assumed: false } : parent.nested(name);
}

/** Each setting from the first of these that has it, as a module lays an entry over its defaults. */
export const withFallback = (settings: Settings, fallback: Settings): Settings => ({
  ...settings,
  get: (name) => settings.get(name) ?? fallback.get(name),
  nested: (name) => (settings.get(name) ? settings : fallback).nested(name),
});

export const toDeclaringBlock = (instance: Instance): DeclaringBlock => ({
  tool: 'terraform',
  address: toAddress(instance.address),
  span: instance.span,
  scope: instance.module,
  isIndirect: 'source' in instance,
});

export const toDeclaration = (declaredBy: Instance): TerraformDeclaration => ({
  address: toAddress(declaredBy.address),
  block: toDeclaringBlock(declaredBy),
  declaredBy,
  at: declaredBy.header,
  site: { kind: 'block', span: declaredBy.span },
  conditional: declaredBy.conditional,
  assumed: declaredBy.assumed,
  dependencies: () => declaredBy.dependencies(),
});
