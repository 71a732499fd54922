import type { Model } from './model.ts';

/** Lists the parts of one kind with their names. The index is kept for each such function, so define it only once. */
export type PartLister<Part> = (model: Model) => Iterable<readonly [name: string, part: Part]>;

/**
 * The rest of the repository, whatever paths were asked for. The unit's own environments are not part of it. The first
 * question builds the model of every unit, so ask only when the unit's own model has no answer.
 */
export interface OtherUnits {
  /** The part with that name, if exactly one has it. A name is no proof of a link, so what rests on it is not certain. */
  findUnique<Part>(
    list: PartLister<Part>,
    name: string,
  ): { readonly part: Part; readonly model: Model; readonly folder: string } | undefined;
}
