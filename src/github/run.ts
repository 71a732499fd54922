import { ModuleFinder, Scanner } from '../api.ts';
import { UsageError } from '../product.ts';
import { createGitHubClient } from './api/client.ts';
import { CommitReader } from './api/commits.ts';
import { explainError, isApiError, isRateLimit } from './api/errors.ts';
import { createModuleReader } from './api/module-reader.ts';
import { handleEvent } from './events/dispatch.ts';
import { readInputs } from './inputs.ts';
import { failJob, info } from './log.ts';
import { writeOutputs } from './outputs.ts';

/** The whole Action. It sets the exit status, and does not throw. */
export async function runAction(): Promise<void> {
  try {
    const inputs = readInputs();
    const github = createGitHubClient(inputs.token);
    const checkout = process.env.GITHUB_WORKSPACE ?? '.';
    const commits = new CommitReader(github, checkout);
    const modules = new ModuleFinder({ checkout, git: createModuleReader(github, checkout) });
    const job = { inputs, github, commits, modules, scanner: new Scanner() };
    await writeOutputs(job, await handleEvent(job));
  } catch (error) {
    const expected = error instanceof UsageError || isApiError(error) || isRateLimit(error);
    if (!expected && error instanceof Error) error.stack?.split('\n').forEach(info);
    failJob(explainError(error));
  }
}
