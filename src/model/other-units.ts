import type { Value } from '../value/value.ts';
import type { Model } from './model.ts';

/** Lists the parts of one kind with their names. The index is kept for each such function, so define it only once. */
export type PartLister<Part> = (model: Model, folder: string) => Iterable<readonly [name: string, part: Part]>;

/** A part with the unit that declares it. The model is that unit's own, with nothing joined to it. */
export interface PartInUnit<Part> {
  readonly part: Part;
  readonly model: Model;
  readonly folder: string;
}

/**
 * The rest of the repository, whatever paths were asked for. The unit's own environments are not part of it. The first
 * question builds the model of every unit, so ask only when the unit's own model has no answer.
 */
export interface OtherUnits {
  /** The part with that name, if exactly one has it. A name is no proof of a link, so what rests on it is not certain. */
  findUnique<Part>(list: PartLister<Part>, name: string): PartInUnit<Part> | undefined;
  findAll<Part>(list: PartLister<Part>, name: string): PartInUnit<Part>[];
  /** How many parts have that name, those of the unit itself and of its other environments included. */
  countEverywhere(list: PartLister<unknown>, name: string): number;
}

/** A value as the unit that outputs it has it, so that its references hold in that unit's model. */
export type ValueInUnit = PartInUnit<Value>;
