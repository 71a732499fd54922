// The `utils_deep_merge_yaml` data source of the cloudposse/utils provider, with which modules lay a caller's values over
// their own. Maps merge key by key, and anything else in a later document replaces what is there.
import { inheritMarks, isBlank, mapFromEntries, toBoolean, unknown } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { encodeYaml } from '../functions/yaml.ts';
import type { BlockView } from '../types.ts';

const LIST_OPTIONS = ['append_list', 'deep_copy_list'];

const isFullyListed = (value: Value | undefined): value is MapValue =>
  value?.kind === 'map' && !value.open && !value.conditional;

function merge(earlier: Value, later: Value, combinesLists: boolean): Value {
  if (isFullyListed(earlier) && isFullyListed(later)) {
    const entries = new Map(earlier.entries);
    for (const [name, entry] of later.entries) {
      const below = entries.get(name)?.value;
      entries.set(name, below ? { ...entry, value: merge(below, entry.value, combinesLists) } : entry);
    }
    return inheritMarks(mapFromEntries(entries.values()), earlier, later);
  }
  // Whether an empty value replaces another depends on the version of the provider's merge library.
  const replaces =
    !later.conditional &&
    !isBlank(later) &&
    [earlier, later].every(({ kind }) => kind !== 'map' && !(kind === 'list' && combinesLists));
  return replaces ? later : inheritMarks(unknown('it is merged from several documents'), earlier, later);
}

/** The data source's `output`. Undefined unless it is known which documents there are, and that each is a map. */
export function readDeepMergedYaml(block: BlockView): Value | undefined {
  const input = block.attribute('input');
  if (input?.kind !== 'list' || input.open || input.items.some(({ conditional }) => conditional)) return undefined;
  const documents = input.items.map((item) => {
    const decoded = decodeYaml(item, 'helm');
    return 'value' in decoded ? decoded.value : undefined;
  });
  if (!documents.every(isFullyListed)) return undefined;
  const options = LIST_OPTIONS.flatMap((name) => block.attribute(name) ?? []);
  const combinesLists = options.some((option) => toBoolean(option) !== false || option.assumed);
  const merged = documents.reduce<Value>((all, next) => merge(all, next, combinesLists), mapFromEntries([]));
  return inheritMarks(encodeYaml(merged), input, merged);
}
