import { getInput, getMultilineInput } from '@actions/core';
import type { FailOn } from '../findings/finding.ts';
import { UsageError } from '../product.ts';
import { code, listOf } from '../text/prose.ts';

export interface Inputs {
  readonly token: string;
  readonly paths: readonly string[];
  readonly config?: string;
  readonly report: 'new' | 'all';
  /** Undefined leaves it to the config file. */
  readonly failOn?: FailOn;
  readonly followUp: 'none' | 'imports' | 'all';
  readonly online: boolean;
  readonly sarifFile?: string;
  readonly name: string;
}

export function readInputs(): Inputs {
  const token = optional('github-token');
  if (!token) {
    throw new UsageError(
      "The input `github-token` is empty. Leave it out to use the workflow's token: pull requests from forks get no secrets.",
    );
  }
  return {
    token,
    paths: getMultilineInput('paths').filter((path) => path !== ''),
    config: optional('config'),
    report: choice('report', ['new', 'all']) ?? 'new',
    failOn: choice('fail-on', ['error', 'warning', 'never']),
    followUp: choice('follow-up', ['none', 'imports', 'all']) ?? 'none',
    online: choice('online', ['true', 'false']) === 'true',
    sarifFile: optional('sarif-file'),
    name: optional('name') ?? 'default',
  };
}

const optional = (input: string): string | undefined => getInput(input) || undefined;

function choice<const Choice extends string>(input: string, choices: readonly Choice[]): Choice | undefined {
  const given = optional(input);
  if (given === undefined) return undefined;
  const chosen = choices.find((candidate) => candidate === given.toLowerCase());
  if (chosen) return chosen;
  throw new UsageError(`The input ${code(input)} must be ${listOf(choices.map(code), 'or')}, not ${code(given)}.`);
}
