import type { SetChannel, SetEntry } from '../../helm/values/types.ts';
import { code } from '../../text/prose.ts';
import { inheriting } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { Settings } from '../settings.ts';

export interface Sets {
  readonly sets: readonly SetEntry[];
  readonly gaps: readonly string[];
}

function entryOf(channel: SetChannel, settings: Settings): SetEntry[] {
  const name = settings.get('name');
  if (!name) return [];
  const value: Value = settings.get('value') ?? { kind: 'null' };
  return [
    {
      channel,
      name: inheriting(name, { conditional: settings.conditional }),
      value: inheriting(value, { sensitive: channel === 'set_sensitive' || channel === 'set_wo' }),
      type: settings.get('type'),
      span: settings.site?.span ?? settings.at,
    },
  ];
}

/** The entries of these channels, be they blocks, `dynamic` blocks or lists. */
export function readSets(settings: Settings, channels: readonly SetChannel[]): Sets {
  const gaps: string[] = [];
  const sets = channels.flatMap((channel) => {
    const { items, hidden, assumed } = settings.nested(channel);
    if (hidden) gaps.push(`${code(channel)} cannot be read in full because ${hidden}`);
    else if (assumed) gaps.push(`${code(channel)} comes from a default that a caller may replace`);
    return items.flatMap((item) => entryOf(channel, item));
  });
  return { sets, gaps };
}
