/** A fix cannot be made safely. The message is shown to the user after "No fix is offered because". */
export class Declined extends Error {}

export function decline(reason: string): never {
  throw new Declined(reason);
}

/** The result of the work, or its refusal. */
export function orDeclined<Result>(work: () => Result): Result | Declined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Declined) return error;
    throw error;
  }
}

/** The result, or undefined if the work declines. */
export function unlessDeclined<Result>(work: () => Result): Result | undefined {
  const result = orDeclined(work);
  return result instanceof Declined ? undefined : result;
}

export const noFixBecause = (reason: string): string => `No fix is offered because ${reason}.`;
