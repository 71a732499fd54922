import * as core from '@actions/core';
import { escapeLogLine } from '../report/log.ts';
import { formatApiMessage, explainError, isApiError } from './api/errors.ts';

export const info = (text: string): void => core.info(escapeLogLine(text));

/** Logs the sentence and hands it back, for the summary. */
export function warn(sentence: string): string {
  core.warning(escapeLogLine(sentence));
  return sentence;
}

export const failJob = (text: string): void => core.setFailed(escapeLogLine(text));

/** For `catch`, where the run can do without the answer: logs what was lost, and why. */
export const logAndContinue =
  (consequence: string) =>
  (error: unknown): undefined => {
    info(`${consequence} ${isApiError(error) ? `GitHub answered ${formatApiMessage(error)}.` : explainError(error)}`);
    return undefined;
  };
