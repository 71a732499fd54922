/** A step cannot be done safely. The message is for whoever debugs the planner. */
class Declined extends Error {}

export function decline(reason: string): never {
  throw new Declined(reason);
}

/** The result, or undefined if the work declines. */
export function unlessDeclined<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Declined) return undefined;
    throw error;
  }
}
