import type { Instance } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';
import { boolOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';

/** Where a part's settings are typed: a resource or module block, or an object in a module's input. */
export type Site = { readonly kind: 'block'; readonly span: Span } | { readonly kind: 'object'; readonly span: Span };

export interface Presence {
  /** It may not exist: what switches it on is unknown. */
  readonly conditional: boolean;
  /** Whether it exists rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

/** Something that a resource declares, or that a registry module makes of its inputs. */
export interface Part extends Presence {
  /** Of the resource; for a module's entry, of the resource or inner module that the module makes of it. */
  readonly address: string;
  /** The resource or module call. */
  readonly declaredBy: Instance;
  /** Where to report what concerns all of it: a block's header, an entry's key. */
  readonly at: Span;
  /** Undefined when there is nowhere to add a setting. */
  readonly site?: Site;
  /** What it waits for directly, as addresses without keys. `Model.waitsFor` follows them. */
  dependencies(): readonly string[];
}

export const presenceWithin = (...levels: readonly Presence[]): Presence => ({
  conditional: levels.some((level) => level.conditional),
  assumed: levels.some((level) => level.assumed),
});

/** Off, and not merely by a default that a caller may replace. */
export const isOff = (flag: Value | undefined): boolean => boolOf(flag) === false && !flag?.assumed;

/** Of something behind switches such as `create`; undefined when one is off. A switch that is not given is on. */
export function presenceBehind(owner: Presence, ...switches: readonly (Value | undefined)[]): Presence | undefined {
  const given = switches.filter((flag) => flag !== undefined);
  if (given.some(isOff)) return undefined;
  const levels = given.map((flag) => ({ conditional: boolOf(flag) !== true, assumed: flag.assumed === true }));
  return presenceWithin(owner, ...levels);
}

/** `module.a["x"].b.c[0]` is `module.a.b.c`. */
export const withoutKeys = (address: string): string => address.replace(/\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]/g, '');

/** Only a caller that replaces a default would bring it about. */
export const isOffByDefault = ({ conditional, assumed }: Presence): boolean => conditional && assumed;

/** The default that keeps it off may be the very one that these rest on, so with it on they may be otherwise. */
export const mayShareSwitch = (presence: Presence, ...grounds: readonly { readonly assumed?: boolean }[]): boolean =>
  isOffByDefault(presence) && grounds.some(({ assumed }) => assumed);
