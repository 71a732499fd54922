import { memoize } from '../../../util/memoize.ts';
import { spanKey, type Span } from '../../../text/span.ts';
import { fromPlain, inheritMarks, toPlain, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { listEntries, type Listing } from '../../../value/collections.ts';
import { combinePresence, stripInstanceKeys, type Presence, toAddress } from '../../../model/declaration.ts';
import { blockSettings, objectSettings, type Settings, toDeclaringBlock } from '../settings.ts';
import type { ModuleCall } from './types.ts';
import type { TerraformDeclaration } from '../model.ts';

/** The value that all versions agree on, or an unknown one that may be any of theirs. */
export function mergeVersionDefaults(values: readonly Value[]): Value | undefined {
  if (values.length <= 1) return values[0];
  const distinctValueKey = (value: Value): string =>
    value.origin ? spanKey(value.origin) : JSON.stringify([toPlain(value)]);
  const candidates = [...new Map(values.map((value) => [distinctValueKey(value), value])).values()];
  if (candidates.length <= 1) return candidates[0];
  return { ...unknown('its default differs among the module versions that the call allows'), candidates };
}

function findModuleDefault({ likely }: ModuleCall, path: string): Value | undefined {
  const defaults = [...new Set(likely.map((facts) => facts.defaultAt(path)))].filter((each) => each !== undefined);
  return mergeVersionDefaults(defaults.map((fallback) => fromPlain(fallback)));
}

/** A call's inputs, with the module's defaults. */
export function readModuleInputs(module: ModuleCall): Settings {
  const written = blockSettings(module.call);
  return { ...written, get: memoize((name) => written.get(name) ?? findModuleDefault(module, name)) };
}

/** An object in an input as the module sees it, without the keys that it drops. */
export function readInputObject(module: ModuleCall, path: string, object: Value | undefined, at: Span): Settings {
  const written = objectSettings(object, at);
  const mayBeNew = (key: string): boolean =>
    module.mayBeNewer && !module.knownVersions.some((each) => module.factsAt(each)?.keysAt(path)?.includes(key));
  const isRead = (key: string): boolean =>
    module.likely.length === 0 || module.likely.some((facts) => facts.keysAt(path)?.includes(key) ?? true);
  return {
    ...written,
    get(name) {
      const value = written.get(name);
      return value && isRead(name) ? value : undefined;
    },
    // A newer version may pass on a block that the resource has gained.
    nested: (name) =>
      written.get(name) && (isRead(name) || mayBeNew(name)) ? written.nested(name) : { items: [], assumed: false },
  };
}

export interface InputMapEntry {
  /** Unknown for the entry that stands for all that cannot be seen of a map. */
  readonly key: Value;
  /** As in an address: `["coredns"]`, or `[*]`. */
  readonly index: string;
  readonly settings: Settings;
  getDefault(name: string): Value | undefined;
}

/** An add-on entry's `name`, or else its key. An entry of which nothing is known goes by its key, as nearly all do. */
export const addonEntryName = ({ key, settings }: InputMapEntry): Value =>
  settings.isWhollyUnknown ? key : (settings.get('name') ?? key);

export const locateInput = ({ call }: ModuleCall, input: string): Span =>
  call.members.find((member) => member.name === input)?.nameSpan ?? call.header;

/** The entries of a map input. `schema` is the input's name in the facts, when it is written under a former one. */
export function readInputEntries(module: ModuleCall, input: string, schema = input): Listing<InputMapEntry> {
  const listing = listEntries(module.call.attribute(input));
  const items = listing.items.map(({ key, value }) => ({
    key,
    index: key.sensitive ? '[*]' : `[${JSON.stringify(key.value)}]`,
    settings: readInputObject(module, `${schema}.*`, value, key.origin ?? locateInput(module, input)),
    getDefault: (name: string) => findModuleDefault(module, `${schema}.*.${name}`),
  }));
  return { ...listing, items };
}

/** Like `readInputEntries`, with the entries whose key is only partly known, such as `"${var.name}-main"`. */
export function readInputEntriesWithComputedKeys(module: ModuleCall, input: string): Listing<InputMapEntry> {
  const listing = readInputEntries(module, input);
  const map = module.call.attribute(input);
  if (map?.kind !== 'map' || !map.unkeyed) return listing;
  const computed = map.unkeyed.map(({ key, value }, position) => ({
    key,
    index: position === 0 ? '[*]' : `[*${position}]`,
    settings: readInputObject(module, `${input}.*`, inheritMarks(value, map), key.origin ?? locateInput(module, input)),
    getDefault: (name: string) => findModuleDefault(module, `${input}.*.${name}`),
  }));
  return { ...listing, items: [...listing.items, ...computed], hidden: map.isWrittenOut ? undefined : listing.hidden };
}

/** With one more entry, of which nothing is known, when the map cannot be read in full: it must still be listed. */
export function readInputEntriesWithUnknown(
  module: ModuleCall,
  input: string,
  schema = input,
): readonly InputMapEntry[] {
  const { items, hidden, assumed } = readInputEntries(module, input, schema);
  const isEmptyByDefault = assumed && items.length === 0;
  if (hidden === undefined && !isEmptyByDefault) return items;
  const rest = unknown(hidden ?? 'it rests on a default that nothing in view confirms', { conditional: true, assumed });
  const settings = objectSettings(rest, locateInput(module, input));
  return [...items, { key: rest, index: '[*]', settings, getDefault: () => undefined }];
}

export interface InnerDeclarationOptions {
  /** Its address inside the module. */
  readonly address: string;
  readonly settings: Settings;
  /** That of the call, behind its switches. */
  readonly presence: Presence;
  /** What it waits for inside the module. */
  readonly after?: readonly string[];
}

/** What a module makes of an entry. It may wait for whatever the call refers to. */
export function createInnerDeclaration(
  { call }: ModuleCall,
  { address, settings, presence, after = [] }: InnerDeclarationOptions,
): TerraformDeclaration {
  return {
    address: toAddress(`${call.address}.${address}`),
    block: toDeclaringBlock(call),
    declaredBy: call,
    at: settings.at,
    site: settings.site,
    ...combinePresence(presence, settings),
    dependencies: () => [
      ...call.dependencies(),
      ...after.map((inner) => `${stripInstanceKeys(call.address)}.${inner}`),
    ],
  };
}
