import type { SetChannel, SetEntry } from '../../../helm/values/types.ts';
import { code } from '../../../text/prose.ts';
import { inheritMarks } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { Settings } from '../settings.ts';

export interface SetEntryListing {
  readonly sets: readonly SetEntry[];
  /** Why there may be others. */
  readonly gaps: readonly string[];
  /** The same, where a default decides only whether, or how often, blocks with names of their own apply. */
  readonly defaults: readonly string[];
  /** The same, where a default passes on no entries at all. */
  readonly emptyDefaults: readonly string[];
}

function readSetEntry(channel: SetChannel, settings: Settings): SetEntry[] {
  const name = settings.get('name');
  if (!name) return [];
  const value: Value = settings.get('value') ?? { kind: 'null' };
  return [
    {
      channel,
      name: inheritMarks(name, { conditional: settings.conditional }),
      value: inheritMarks(value, { sensitive: channel === 'set_sensitive' || channel === 'set_wo' }),
      type: settings.get('type'),
      span: settings.site?.span ?? settings.at,
    },
  ];
}

/** A block's name, even one with unknown parts, holds for any caller unless a default spells it out. */
function hasCallerIndependentName(entry: Settings): boolean {
  const name = entry.get('name');
  return entry.site?.kind === 'block' && !(name?.kind === 'string' && name.assumed);
}

/** The block that stands for whatever a caller may pass through a `dynamic` block whose default is empty. */
function isPassThrough(entry: Settings): boolean {
  const name = entry.get('name');
  return entry.conditional && name?.kind === 'unknown' && name.assumed === true && !name.candidates;
}

/** The entries of these channels, be they blocks, `dynamic` blocks or lists. */
export function readSets(settings: Settings, channels: readonly SetChannel[]): SetEntryListing {
  const gaps: string[] = [];
  const defaults: string[] = [];
  const emptyDefaults: string[] = [];
  const sets = channels.flatMap((channel) => {
    const { items: all, hidden, assumed } = settings.nested(channel);
    const items = assumed ? all.filter((item) => !isPassThrough(item)) : all;
    const byDefault = `${code(channel)} comes from a default that a caller may replace`;
    if (hidden) gaps.push(`${code(channel)} cannot be read in full because ${hidden}`);
    else if (assumed && !items.every(hasCallerIndependentName)) gaps.push(byDefault);
    else if (assumed) (items.length === 0 || items.length < all.length ? emptyDefaults : defaults).push(byDefault);
    const isComputed = settings.sourceText?.(channel)?.startsWith('[') === false;
    return items.flatMap((item) => readSetEntry(channel, item)).map((entry) => ({ ...entry, isComputed }));
  });
  return { sets, gaps, defaults, emptyDefaults };
}
