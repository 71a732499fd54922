/** A fix cannot be made safely. The message is shown to the user after "No fix is offered because". */
export class FixDeclined extends Error {}

export function decline(reason: string): never {
  throw new FixDeclined(reason);
}

/** The result of the work, or its refusal. */
export function catchDeclined<Result>(work: () => Result): Result | FixDeclined {
  try {
    return work();
  } catch (error) {
    if (error instanceof FixDeclined) return error;
    throw error;
  }
}

/** The result, or undefined if the work declines. */
export function unlessDeclined<Result>(work: () => Result): Result | undefined {
  const result = catchDeclined(work);
  return result instanceof FixDeclined ? undefined : result;
}

export const formatNoFixReason = (reason: string): string => `No fix is offered because ${reason}.`;
