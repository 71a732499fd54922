import * as core from '@actions/core';
import { logLine } from '../report/log.ts';
import { answerIn, explain, isApiError } from './api/errors.ts';

export const info = (text: string): void => core.info(logLine(text));

/** Logs the sentence and hands it back, for the summary. */
export function warn(sentence: string): string {
  core.warning(logLine(sentence));
  return sentence;
}

export const fail = (text: string): void => core.setFailed(logLine(text));

/** For `catch`, where the run can do without the answer: logs what was lost, and why. */
export const goOn =
  (loss: string) =>
  (error: unknown): undefined => {
    info(`${loss} ${isApiError(error) ? `GitHub answered ${answerIn(error)}.` : explain(error)}`);
    return undefined;
  };
