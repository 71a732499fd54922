import { UsageError } from '../product.ts';
import { connect } from './api/client.ts';
import { Commits } from './api/commits.ts';
import { explain, isApiError, isRateLimit } from './api/errors.ts';
import { handleEvent } from './events/dispatch.ts';
import { readInputs } from './inputs.ts';
import { fail, info } from './log.ts';
import { writeOutputs } from './outputs.ts';

/** The whole Action. It sets the exit status, and does not throw. */
export async function run(): Promise<void> {
  try {
    const inputs = readInputs();
    const github = connect(inputs.token);
    const job = { inputs, github, commits: new Commits(github, process.env.GITHUB_WORKSPACE ?? '.') };
    await writeOutputs(job, await handleEvent(job));
  } catch (error) {
    const expected = error instanceof UsageError || isApiError(error) || isRateLimit(error);
    if (!expected && error instanceof Error) error.stack?.split('\n').forEach(info);
    fail(explain(error));
  }
}
