import * as core from '@actions/core';
import { logLine } from '../report/log.ts';

export const info = (text: string): void => core.info(logLine(text));

/** Logs the sentence and hands it back, for the summary. */
export function warn(sentence: string): string {
  core.warning(logLine(sentence));
  return sentence;
}

export const fail = (text: string): void => core.setFailed(logLine(text));
