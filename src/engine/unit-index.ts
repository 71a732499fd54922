import type { OtherUnits, PartInUnit, PartLister } from '../model/other-units.ts';
import { groupBy } from '../util/group.ts';
import { memoize, memoizeWeak } from '../util/memoize.ts';
import { rootKey, type SourcedUnit } from './sources.ts';

interface Match {
  readonly name: string;
  readonly part: unknown;
  readonly unit: SourcedUnit;
}

// The trial of a fix makes a new index, mostly of the same units.
const matchesFor = memoizeWeak((list: PartLister<unknown>) =>
  memoizeWeak((unit: SourcedUnit): readonly Match[] =>
    Array.from(list(unit.model(), unit.folder), ([name, part]) => ({ name, part, unit })),
  ),
);

/** Gives each unit its view of the others. `joined` collects the units that have had a say in an answer. */
export function createUnitIndex(
  listUnits: () => readonly SourcedUnit[],
): (asker: SourcedUnit, joined: Set<SourcedUnit>) => OtherUnits {
  const indexFor = memoizeWeak((list: PartLister<unknown>) =>
    groupBy(listUnits().flatMap(matchesFor(list)), ({ name }) => name),
  );
  // The environments of a root get the same answer, so thousands of them do not each go through all the others.
  const othersAmong = memoizeWeak((matches: readonly Match[]) =>
    memoize((root: string) => matches.filter(({ unit }) => rootKey(unit) !== root)),
  );
  return (asker, joined) => {
    function findAll<Part>(list: PartLister<Part>, name: string): PartInUnit<Part>[] {
      const everywhere = indexFor(list).get(name);
      const matches = everywhere ? othersAmong(everywhere)(rootKey(asker)) : [];
      for (const { unit } of matches) joined.add(unit);
      return matches.map(({ part, unit }) => ({ part: part as Part, model: unit.model(), folder: unit.folder }));
    }
    return {
      findAll,
      countEverywhere: (list, name) => indexFor(list).get(name)?.length ?? 0,
      findUnique(list, name) {
        const [only, another] = findAll(list, name);
        return another ? undefined : only;
      },
    };
  };
}
