import type { Finding, Fix } from '../findings/finding.ts';
import { combineFixes } from '../fix/combine.ts';
import { dropFixesRejectedByParser } from '../fix/parser-check.ts';
import { scan } from './scan.ts';
import type { ScanRequest, ScanResult } from './types.ts';

// Fixes that touch the same text wait for the next pass.
const MAX_PASSES = 10;

export interface FixOutcome {
  readonly fixed: readonly Finding[];
  /** The changed and the new files, with their text. */
  readonly files: ReadonlyMap<string, string>;
  /** Of the edited text. */
  readonly remaining: ScanResult;
}

/** Drops the fixes that HashiCorp's parser refuses. Nothing is posted or written without this. */
export async function dropUnparsableFixes(result: ScanResult): Promise<ScanResult> {
  const all = await dropFixesRejectedByParser([...result.findings, ...result.preexisting], result.snapshot);
  return { ...result, findings: all.slice(0, result.findings.length), preexisting: all.slice(result.findings.length) };
}

/** Applies, in memory, the fixes of the wanted findings. Those that the base has too are taken only if asked for. */
export async function fixAll(request: ScanRequest, isSelected?: (finding: Finding) => boolean): Promise<FixOutcome> {
  const fixed: Finding[] = [];
  let result = await dropUnparsableFixes(await scan(request));
  // A fix in a shared file brings more roots into view. Their old findings are no business of this change.
  const initiallyPreexisting = new Set(result.preexisting.map(({ fingerprint }) => fingerprint));
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const preexisting = result.preexisting.filter(({ fingerprint }) => initiallyPreexisting.has(fingerprint));
    const findings = isSelected ? [...result.findings, ...preexisting].filter(isSelected) : result.findings;
    const fixes = [...new Set(findings.flatMap(({ fix }) => fix ?? []))];
    if (fixes.length === 0) break;
    // Each is proved alone. Should they be wrong together, go on with one.
    const step =
      (await applyAndRescan(fixes, request, result)) ?? (await applyAndRescan(fixes.slice(0, 1), request, result));
    if (!step) break;
    fixed.push(...findings.filter(({ fix }) => fix && step.fixes.has(fix)));
    result = step.result;
  }
  return { fixed, files: result.snapshot.edited, remaining: result };
}

async function applyAndRescan(
  candidates: readonly Fix[],
  request: ScanRequest,
  before: ScanResult,
): Promise<{ fixes: ReadonlySet<Fix>; result: ScanResult } | undefined> {
  const { fixes, edits } = combineFixes(candidates, before.snapshot);
  const snapshot = before.snapshot.withEdits(edits);
  const change = request.change && { ...request.change, files: [...request.change.files, ...snapshot.edited.keys()] };
  const result = await scan({ ...request, snapshot, change, onProgress: undefined });
  const known = new Set([...before.findings, ...before.preexisting].map(({ fingerprint }) => fingerprint));
  const isNewFault = ({ fingerprint, severity }: Finding): boolean => severity !== 'notice' && !known.has(fingerprint);
  if (fixes.length === 0 || (candidates.length > 1 && result.findings.some(isNewFault))) return undefined;
  return { fixes: new Set(fixes), result: await dropUnparsableFixes(result) };
}
