import { groupBy } from '../../text/group.ts';
import { spanKey } from '../../text/span.ts';
import { inheriting, mayHoldUnlisted, possibilitiesOf, textOf, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { oneOf, reasonOf } from '../evaluate/candidates.ts';
import { anyElementOf, type Element, elementsOf, mayHoldMore } from '../evaluate/elements.ts';

/** One instance of a repeated block. Its key is not a known string or number when it stands for several. */
export interface Turn extends Element {
  readonly assumed: boolean;
}

/** Whether a block may have this many instances. */
type Admit = (count: number) => boolean;

const standIn = (repeated: Value): Turn => ({ ...anyElementOf(repeated), assumed: Boolean(repeated.assumed) });

export const refusedTurn = (): Turn => standIn(unknown('there are too many instances to evaluate each'));

export function countTurns(count: Value, admit: Admit): Turn[] {
  const possibilities = possibilitiesOf(count);
  const counts = possibilities.map((possibility) => Number(textOf(possibility)));
  if (!counts.every((one) => Number.isInteger(one) && one >= 0)) return [standIn(count)];

  const assumed = possibilities.some((possibility) => possibility.assumed);
  const certain = Math.min(...counts);
  // What only a default switches off is still checked.
  const length = Math.max(...counts, assumed ? 1 : 0);
  if (!admit(length)) return [refusedTurn()];
  return Array.from({ length }, (_, position): Turn => {
    const key: Value = { kind: 'number', value: position };
    return { key, value: key, conditional: position >= certain, assumed };
  });
}

/** `evaluate` gives the `for_each`; its sceptical reading shows what unconfirmed defaults switch off. */
export function forEachTurns(
  evaluate: (sceptical: boolean) => Value,
  of: 'instances' | 'blocks',
  admit: Admit,
): Turn[] {
  if (!admit(0)) return [refusedTurn()];
  const collection = evaluate(false);
  const turnsOf = of === 'instances' ? instanceTurns : turnsOfCandidates;
  const turns = turnsOf(collection);
  if (possibilitiesOf(collection).some((possibility) => possibility.assumed)) {
    const present = new Set(turns.map(identityOf));
    for (const turn of turnsOf(evaluate(true))) {
      const inView = turn.key.kind !== 'unknown' || turn.value.kind !== 'unknown';
      if (inView && !present.has(identityOf(turn))) turns.push({ ...turn, conditional: true, assumed: true });
    }
    if (turns.length === 0) turns.push(standIn(inheriting(collection, { assumed: true })));
  }
  return admit(turns.length) ? turns : [refusedTurn()];
}

/** An index says nothing about which item it is once others come and go. */
function identityOf({ key, value }: Turn): string {
  if (key.kind === 'string') return `=${key.value}`;
  return value.origin ? spanKey(value.origin) : '';
}

function turnsOfCandidates(collection: Value): Turn[] {
  const possibilities = possibilitiesOf(collection);
  const turns = possibilities.filter(isCollection).flatMap((possibility) =>
    elementsOf(possibility).map((element): Turn => {
      const conditional = element.conditional || possibilities.length > 1;
      return { ...element, conditional, assumed: Boolean(possibility.assumed) };
    }),
  );
  const outOfView = possibilities.find((possibility) => !isCollection(possibility) || mayHoldUnlisted(possibility));
  return outOfView ? [...turns, standIn(outOfView)] : turns;
}

const isCollection = (value: Value): boolean => value.kind === 'list' || value.kind === 'map';

/** Instances have addresses, so there is one for each key, and one for all the keys out of view. */
function instanceTurns(collection: Value): Turn[] {
  const turns = turnsOfCandidates(collection).map((turn) =>
    turn.key.kind === 'number' ? { ...turn, key: turn.value } : turn,
  );
  const byKey = groupBy(turns, ({ key }) => textOf(key));
  const alternatives = possibilitiesOf(collection);
  return Array.from(byKey, ([name, [first, ...others]]): Turn => {
    if (name === undefined) return { ...first, conditional: true };
    if (others.length === 0) return first;
    const values = [first, ...others].map((turn) => turn.value);
    const inAll = values.length === alternatives.length && !alternatives.some(mayHoldMore);
    const value = first.key.origin === first.value.origin ? first.value : oneOf(values, reasonOf(collection));
    return { ...first, value, conditional: !inAll };
  });
}
