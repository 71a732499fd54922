import type { OtherUnits, PartLister } from '../model/other-units.ts';
import { groupBy } from '../util/group.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { rootKey, type SourcedUnit } from './sources.ts';

/** Gives each unit its view of the others. `joined` collects the units that have had a say in an answer. */
export function createUnitIndex(
  listUnits: () => readonly SourcedUnit[],
): (asker: SourcedUnit, joined: Set<SourcedUnit>) => OtherUnits {
  const indexFor = memoizeWeak((list: PartLister<unknown>) =>
    groupBy(
      listUnits().flatMap((unit) => Array.from(list(unit.model()), ([name, part]) => ({ name, part, unit }))),
      ({ name }) => name,
    ),
  );
  return (asker, joined) => ({
    findUnique<Part>(list: PartLister<Part>, name: string) {
      const matches = (indexFor(list).get(name) ?? []).filter(({ unit }) => rootKey(unit) !== rootKey(asker));
      for (const { unit } of matches) joined.add(unit);
      const [only] = matches;
      if (!only || matches.length > 1) return undefined;
      return { part: only.part as Part, model: only.unit.model(), folder: only.unit.folder };
    },
  });
}
