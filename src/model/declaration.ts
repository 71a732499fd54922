import type { Span } from '../text/span.ts';
import { toBoolean } from '../value/access.ts';
import type { Value } from '../value/value.ts';

/** The tool whose files declare a part, in lower case: `terraform`. */
export type Tool = string;

declare const addressBrand: unique symbol;

/**
 * Names a part within its unit, in the tool's own notation, such as `module.eks.aws_eks_addon.this["coredns"]`.
 * Fingerprints hash it, so it must not hold a line number or a version.
 */
export type Address = string & { readonly [addressBrand]: true };

export const toAddress = (text: string): Address => text as Address;

/** The text that declares one or more parts, such as a Terraform block or a YAML document. */
export interface DeclaringBlock {
  readonly tool: Tool;
  readonly address: Address;
  /** An ignore comment above this text covers every finding about its parts. */
  readonly span: Span;
  /** The folder of code that holds the block, and the start of `address` that tells one use of it from another. */
  readonly scope: { readonly folder: string; readonly address: string };
  /** The block only passes inputs to code outside the repository, as a call of a registry module does. */
  readonly isIndirect: boolean;
}

/** Where a part's settings are typed: a resource or module block, or an object in a module's input. */
export type SettingsSite =
  { readonly kind: 'block'; readonly span: Span } | { readonly kind: 'object'; readonly span: Span };

export interface Presence {
  /** It may not exist: what switches it on is unknown. */
  readonly conditional: boolean;
  /** Whether it exists rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

/** Something that a resource declares, or that a registry module makes of its inputs. */
export interface Declaration extends Presence {
  /** Of the resource; for a module's entry, of the resource or inner module that the module makes of it. */
  readonly address: Address;
  readonly block: DeclaringBlock;
  /** Where to report what concerns all of it: a block's header, an entry's key. */
  readonly at: Span;
  /** Undefined when there is nowhere to add a setting. */
  readonly site?: SettingsSite;
  /** What it waits for directly, as addresses without keys. `Model.waitsFor` follows them. */
  dependencies(): readonly string[];
}

export const combinePresence = (...levels: readonly Presence[]): Presence => ({
  conditional: levels.some((level) => level.conditional),
  assumed: levels.some((level) => level.assumed),
});

/** Off, and not merely by a default that a caller may replace. */
export const isCertainlyOff = (flag: Value | undefined): boolean => toBoolean(flag) === false && !flag?.assumed;

/** Of something behind switches such as `create`; undefined when one is off. A switch that is not given is on. */
export function presenceGivenFlags(owner: Presence, ...switches: readonly (Value | undefined)[]): Presence | undefined {
  const given = switches.filter((flag) => flag !== undefined);
  if (given.some(isCertainlyOff)) return undefined;
  const levels = given.map((flag) => ({ conditional: toBoolean(flag) !== true, assumed: flag.assumed === true }));
  return combinePresence(owner, ...levels);
}

/** `module.a["x"].b.c[0]` is `module.a.b.c`. */
export const stripInstanceKeys = (address: string): string => address.replace(/\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]/g, '');

/** Only a caller that replaces a default would bring it about. */
export const isOffByDefault = ({ conditional, assumed }: Presence): boolean => conditional && assumed;

/** The default that keeps it off may be the very one that these rest on, so with it on they may be otherwise. */
export const mayDependOnSameDefault = (
  presence: Presence,
  ...evidence: readonly { readonly assumed?: boolean }[]
): boolean => isOffByDefault(presence) && evidence.some(({ assumed }) => assumed);
