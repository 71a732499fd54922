import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as core from '@actions/core';
import { shouldFail, type Severity } from '../findings/finding.ts';
import { PRODUCT, UsageError } from '../product.ts';
import { formatAnnotations } from '../report/annotations.ts';
import { formatJsonReport } from '../report/json.ts';
import { formatLogLines } from '../report/log.ts';
import { joinParagraphs } from '../report/markdown.ts';
import { formatSarifReport } from '../report/sarif.ts';
import { formatSummary } from '../report/summary.ts';
import { formatResultLine } from '../report/result-line.ts';
import { RULE_LIST, type ScanResult } from '../api.ts';
import { code } from '../text/prose.ts';
import { createLinkBuilder } from './api/client.ts';
import type { Job, JobOutcome } from './job.ts';
import { failJob, info } from './log.ts';

/** The runner drops a summary of more than 1 MiB whole. */
const JOB_SUMMARY_BYTES = 1_000_000;

/** Writes the step's outputs, the report files, the log and the job summary, and sets the exit status. */
export async function writeOutputs(
  { github, inputs }: Job,
  { scanned, notes, followUpUrl }: JobOutcome,
): Promise<void> {
  const count = (severity: Severity): number =>
    scanned?.result.findings.filter((finding) => finding.severity === severity).length ?? 0;
  core.setOutput('errors', count('error'));
  core.setOutput('warnings', count('warning'));
  core.setOutput('follow-up-url', followUpUrl ?? '');
  if (!scanned) {
    if (notes.length > 0) await writeSummary(joinParagraphs(notes));
    return;
  }

  const { result, sha, failOn, posted } = scanned;
  // The runner shows only ten error annotations. The failure message is one of them, so it goes before the findings.
  if (shouldFail(result.findings, failOn)) failJob(formatResultLine(result));
  for (const line of [...(posted ? [] : formatAnnotations(result)), ...formatLogLines(result)]) core.info(line);
  await writeSummary(formatSummary(result, { notes, limit: JOB_SUMMARY_BYTES, link: createLinkBuilder(github, sha) }));

  const reportFile = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), `${PRODUCT}-`)), 'report.json');
  writeFileSync(reportFile, formatJsonReport(result));
  core.setOutput('report-file', reportFile);
  if (inputs.sarifFile) writeSarif(inputs.sarifFile, result);
}

async function writeSummary(markdown: string): Promise<void> {
  try {
    await core.summary.addRaw(markdown, true).write();
  } catch (error) {
    info(`The job summary was not written: ${String(error)}`);
  }
}

function writeSarif(path: string, result: ScanResult): void {
  const report = formatSarifReport(result, RULE_LIST);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, report);
  } catch (error) {
    throw new UsageError(`The input \`sarif-file\` names a file that cannot be written: ${code(String(error))}.`);
  }
}
