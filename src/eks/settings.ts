import type { BlockView, Instance } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';
import { boolOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import { itemsOf, memberOf, unlessNull, type Listing } from './collections.ts';
import type { Site } from './model.ts';

/** A block, or an object in a module's input: adapters read both alike. */
export interface Settings {
  readonly at: Span;
  readonly site?: Site;
  /** It may not exist. */
  readonly conditional: boolean;
  readonly assumed: boolean;
  /** Undefined when it is absent or null. */
  get(name: string): Value | undefined;
  /** The nested blocks of that type, or the objects in the list of that name. */
  nested(name: string): Listing<Settings>;
}

function objectsIn(collection: Value | undefined, at: Span): Listing<Settings> {
  // In `.tf.json`, and in a provider's attributes, one object stands for one block.
  const isSingle =
    collection?.kind === 'map' && Array.from(collection.entries.values()).some(({ value }) => isScalar(value));
  if (isSingle) return { items: [objectSettings(collection, at)], assumed: collection.assumed === true };
  const listing = itemsOf(collection);
  return { ...listing, items: listing.items.map((item) => objectSettings(item, item.origin ?? at)) };
}

const isScalar = ({ kind }: Value): boolean => ['string', 'partial', 'number', 'bool'].includes(kind);

export function blockSettings(block: BlockView | Instance): Settings {
  return {
    at: block.header,
    site: { kind: 'block', span: block.span },
    conditional: block.conditional,
    assumed: 'assumed' in block && block.assumed,
    get: (name) => unlessNull(block.attribute(name)),
    nested(name) {
      const member = block.members.find((written) => written.name === name);
      if (member?.form === 'attribute' || member?.form === 'json') return objectsIn(block.attribute(name), member.span);
      return { items: block.blocks(name).map(blockSettings), assumed: false };
    },
  };
}

export function objectSettings(object: Value | undefined, at: Span): Settings {
  return {
    at,
    site: object?.kind === 'map' && object.origin ? { kind: 'object', span: object.origin } : undefined,
    conditional: object?.conditional === true,
    assumed: object?.assumed === true,
    get: (name) => unlessNull(memberOf(object, name)),
    nested: (name) => objectsIn(memberOf(object, name), at),
  };
}

export interface Presence {
  /** It may not exist: what switches it on is unknown. */
  readonly conditional: boolean;
  /** Whether it exists rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

export const presenceWithin = (...levels: readonly Presence[]): Presence => ({
  conditional: levels.some((level) => level.conditional),
  assumed: levels.some((level) => level.assumed),
});

/** Of something behind switches such as `create`; undefined when one is off. A switch that is not given is on. */
export function presenceBehind(owner: Presence, ...switches: readonly (Value | undefined)[]): Presence | undefined {
  const given = switches.filter((flag) => flag !== undefined);
  if (given.some((flag) => boolOf(flag) === false)) return undefined;
  const levels = given.map((flag) => ({ conditional: boolOf(flag) === undefined, assumed: flag.assumed === true }));
  return presenceWithin(owner, ...levels);
}
