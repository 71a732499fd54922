// An install's arguments, with what the source leaves unknown taken from the resource's own entry in a plan.
import { fillUnknown, withOrigin } from '../../../terraform/plan/fill.ts';
import { holdsLink } from '../../../terraform/plan/links.ts';
import type { ResourceInstance } from '../../../terraform/types.ts';
import { textOf, valueAt } from '../../../value/access.ts';
import { unlessNull, type Listing } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import { objectSettings, type Settings } from '../settings.ts';

/** These say what is installed. Nothing follows a link through them, so even a link gives way to the planned text. */
const IDENTIFYING = new Set(['repository', 'chart', 'addon_name']);
const SET_CHANNELS = new Set(['set', 'set_list']);

export function withPlannedArguments(resource: ResourceInstance, settings: Settings): Settings {
  return {
    ...settings,
    get(name) {
      const value = settings.get(name);
      const planned = value && resource.plannedArgument(name);
      if (!value || !planned) return value;
      const replacesLink = IDENTIFYING.has(name) && planned.kind === 'string' && holdsLink(value) && !value.sensitive;
      return unlessNull(replacesLink ? withOrigin(planned, value.origin) : fillUnknown(value, planned));
    },
    nested(name) {
      const listing = settings.nested(name);
      const planned = SET_CHANNELS.has(name) ? resource.plannedArgument(name) : undefined;
      const at = resource.members.find((member) => member.name === name)?.span;
      return planned?.kind === 'list' && at ? fillSetEntries(listing, planned.items, at) : listing;
    },
  };
}

const plannedName = (entry: Value): string | undefined => textOf(valueAt(entry, ['name']));
const writtenName = (entry: Settings): string | undefined => textOf(entry.get('name'));

/** Entries are paired by name, because provider 2 keeps them in an order of its own. */
function fillSetEntries(listing: Listing<Settings>, planned: readonly Value[], at: Settings['at']): Listing<Settings> {
  const fill = (entry: Settings): Settings => {
    const [only, another] = planned.filter((each) => plannedName(each) === (writtenName(entry) ?? ''));
    if (!only || another) return entry;
    return {
      ...entry,
      get(name) {
        const value = entry.get(name);
        return value && unlessNull(fillUnknown(value, valueAt(only, [name])));
      },
    };
  };
  const named = listing.items.filter((entry) => writtenName(entry) !== undefined);
  const unnamed = listing.items.filter((entry) => writtenName(entry) === undefined);
  const givesLink = (entry: Settings): boolean => [entry.get('value')].some((value) => value && holdsLink(value));
  const lacksEntries = unnamed.length > 0 || listing.hidden !== undefined;
  if (!lacksEntries || unnamed.some(givesLink) || planned.some((entry) => plannedName(entry) === undefined)) {
    return { ...listing, items: listing.items.map(fill) };
  }
  const names = new Set(named.map(writtenName));
  const added = planned
    .filter((entry) => !names.has(plannedName(entry)))
    .map((entry) => ({ ...objectSettings(withOrigin(entry, at), at), site: undefined }));
  return { items: [...named.map(fill), ...added], assumed: listing.assumed };
}
