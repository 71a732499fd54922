import { memoized } from '../../text/once.ts';
import { spanKey, type Span } from '../../text/span.ts';
import { fromPlain, toPlain, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { entriesOf, type Listing } from '../collections.ts';
import { presenceWithin, withoutKeys, type Part, type Presence } from '../part.ts';
import { blockSettings, objectSettings, type Settings } from '../settings.ts';
import type { ModuleCall } from './types.ts';

/** The value that all versions agree on, or an unknown one that may be any of theirs. */
export function agreed(values: readonly Value[]): Value | undefined {
  if (values.length <= 1) return values[0];
  const keyOf = (value: Value): string => (value.origin ? spanKey(value.origin) : JSON.stringify([toPlain(value)]));
  const candidates = [...new Map(values.map((value) => [keyOf(value), value])).values()];
  if (candidates.length <= 1) return candidates[0];
  return { ...unknown('its default differs among the module versions that the call allows'), candidates };
}

function defaultAt({ likely }: ModuleCall, path: string): Value | undefined {
  const defaults = [...new Set(likely.map((facts) => facts.defaultAt(path)))].filter((each) => each !== undefined);
  return agreed(defaults.map((fallback) => fromPlain(fallback)));
}

/** A call's inputs, with the module's defaults. */
export function inputsOf(module: ModuleCall): Settings {
  const written = blockSettings(module.call);
  return { ...written, get: memoized((name) => written.get(name) ?? defaultAt(module, name)) };
}

/** An object in an input as the module sees it, without the keys that it drops. */
export function objectIn(module: ModuleCall, path: string, object: Value | undefined, at: Span): Settings {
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

export interface Entry {
  /** Unknown for the entry that stands for all that cannot be seen of a map. */
  readonly key: Value;
  /** As in an address: `["coredns"]`, or `[*]`. */
  readonly index: string;
  readonly settings: Settings;
  defaultOf(name: string): Value | undefined;
}

/** An add-on entry's `name`, or else its key. An entry of which nothing is known goes by its key, as nearly all do. */
export const nameOf = ({ key, settings }: Entry): Value =>
  settings.isWhollyUnknown ? key : (settings.get('name') ?? key);

export const placeOfInput = ({ call }: ModuleCall, input: string): Span =>
  call.members.find((member) => member.name === input)?.nameSpan ?? call.header;

/** The entries of a map input. `schema` is the input's name in the facts, when it is written under a former one. */
export function entriesIn(module: ModuleCall, input: string, schema = input): Listing<Entry> {
  const listing = entriesOf(module.call.attribute(input));
  const items = listing.items.map(({ key, value }) => ({
    key,
    index: key.sensitive ? '[*]' : `[${JSON.stringify(key.value)}]`,
    settings: objectIn(module, `${schema}.*`, value, key.origin ?? placeOfInput(module, input)),
    defaultOf: (name: string) => defaultAt(module, `${schema}.*.${name}`),
  }));
  return { ...listing, items };
}

/** With one more entry, of which nothing is known, when the map cannot be read in full: it must still be listed. */
export function entriesAndRest(module: ModuleCall, input: string, schema = input): readonly Entry[] {
  const { items, hidden, assumed } = entriesIn(module, input, schema);
  const isEmptyByDefault = assumed && items.length === 0;
  if (hidden === undefined && !isEmptyByDefault) return items;
  const rest = unknown(hidden ?? 'it rests on a default that nothing in view confirms', { conditional: true, assumed });
  const settings = objectSettings(rest, placeOfInput(module, input));
  return [...items, { key: rest, index: '[*]', settings, defaultOf: () => undefined }];
}

export interface InnerPart {
  /** Its address inside the module. */
  readonly address: string;
  readonly settings: Settings;
  /** That of the call, behind its switches. */
  readonly presence: Presence;
  /** What it waits for inside the module. */
  readonly after?: readonly string[];
}

/** What a module makes of an entry. It may wait for whatever the call refers to. */
export function innerPart({ call }: ModuleCall, { address, settings, presence, after = [] }: InnerPart): Part {
  return {
    address: `${call.address}.${address}`,
    declaredBy: call,
    at: settings.at,
    site: settings.site,
    ...presenceWithin(presence, settings),
    dependencies: () => [...call.dependencies(), ...after.map((inner) => `${withoutKeys(call.address)}.${inner}`)],
  };
}
