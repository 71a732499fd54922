import * as core from '@actions/core';
import { escapeLogLine } from '../report/log.ts';
import { formatApiMessage, explainError, isApiError } from './api/errors.ts';

export const info = (text: string): void => core.info(escapeLogLine(text));

/** Logs a warning and returns its text, so that the caller can add it to the summary. */
export function warn(sentence: string): string {
  core.warning(escapeLogLine(sentence));
  return sentence;
}

export const failJob = (text: string): void => core.setFailed(escapeLogLine(text));

/** Makes a `catch` handler for a request that the run can do without. It logs what failed and why. */
export const logAndContinue =
  (consequence: string) =>
  (error: unknown): undefined => {
    info(`${consequence} ${isApiError(error) ? `GitHub answered ${formatApiMessage(error)}.` : explainError(error)}`);
    return undefined;
  };
