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

/** The entries of these channels, be they blocks, `dynamic` blocks or lists. */
export function readSets(settings: Settings, channels: readonly SetChannel[]): SetEntryListing {
  const gaps: string[] = [];
  const defaults: string[] = [];
  const sets = channels.flatMap((channel) => {
    const { items, hidden, assumed } = settings.nested(channel);
    const areNamed = items.length > 0 && items.every(hasCallerIndependentName);
    if (hidden) gaps.push(`${code(channel)} cannot be read in full because ${hidden}`);
    else if (assumed)
      (areNamed ? defaults : gaps).push(`${code(channel)} comes from a default that a caller may replace`);
    return items.flatMap((item) => readSetEntry(channel, item));
  });
  return { sets, gaps, defaults };
}
