import { setTimeout as sleep } from 'node:timers/promises';
import { hasStatus, isServerError } from './errors.ts';

const RECHECK_DELAY_MS = 3000;
const NO_RETRY = { request: { retries: 0 } };

/**
 * GitHub can store a thing and still answer 502, so a create is never repeated blindly: after a failure `find` looks
 * for it. `create` must spread the options that it is given into its request.
 */
export async function createOnce<Created>(
  create: (options: typeof NO_RETRY) => Promise<Created>,
  find: () => Promise<Created | undefined>,
  attempts = 2,
): Promise<Created> {
  try {
    return await create(structuredClone(NO_RETRY));
  } catch (error) {
    if (!isServerError(error) && !hasStatus(error, 422)) throw error;
    await sleep(RECHECK_DELAY_MS);
    const stored = await find();
    if (stored !== undefined) return stored;
    if (isServerError(error) && attempts > 1) return createOnce(create, find, attempts - 1);
    throw error;
  }
}
