import { openCatalog } from '../catalog/catalog.ts';
import type { Catalog } from '../catalog/types.ts';
import type { Finding, Fix } from '../findings/finding.ts';
import { combineFixes } from '../fix/combine.ts';
import { dropFixesRejectedByParser } from '../fix/parser-check.ts';
import { catalogOptions, scan, scanEdited } from './scan.ts';
import type { ScanRequest, ScanResult } from './types.ts';

// Fixes that touch the same text wait for the next pass.
const MAX_PASSES = 10;

export interface FixOutcome {
  readonly fixed: readonly Finding[];
  /** The changed and the new files, with their text. */
  readonly files: ReadonlyMap<string, string>;
  /** The scan of the fixed files. */
  readonly remaining: ScanResult;
}

/** Drops the fixes that HashiCorp's parser refuses. Nothing is posted or written without this. */
export async function dropUnparsableFixes(result: ScanResult): Promise<ScanResult> {
  const all = await dropFixesRejectedByParser([...result.findings, ...result.preexisting], result.snapshot);
  return { ...result, findings: all.slice(0, result.findings.length), preexisting: all.slice(result.findings.length) };
}

/** Work that the caller has already done. */
interface EarlierWork {
  readonly catalog?: Catalog;
  /** The request's result, after `dropUnparsableFixes`. */
  readonly scanned?: ScanResult;
}

/**
 * Applies fixes in memory and scans again, until no fix is left. Without `isSelected` it fixes every reported finding.
 * With it, it fixes the selected findings, which may include some that the base has too.
 */
export async function fixAll(
  request: ScanRequest,
  isSelected?: (finding: Finding) => boolean,
  { catalog = openCatalog(catalogOptions(request)), scanned }: EarlierWork = {},
): Promise<FixOutcome> {
  const fixed: Finding[] = [];
  let result = scanned ?? (await dropUnparsableFixes(await scan(request, catalog)));
  // Editing a shared file makes later scans cover more roots. Their old findings are unrelated to the change, so only
  // the old findings of the first scan may be fixed.
  const initiallyPreexisting = new Set(result.preexisting.map(({ fingerprint }) => fingerprint));
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const preexisting = result.preexisting.filter(({ fingerprint }) => initiallyPreexisting.has(fingerprint));
    const findings = isSelected ? [...result.findings, ...preexisting].filter(isSelected) : result.findings;
    const fixes = [...new Set(findings.flatMap(({ fix }) => fix ?? []))];
    if (fixes.length === 0) break;
    // Each fix was proved alone. If together they cause a new finding, apply only the first in this pass.
    const step =
      (await applyAndRescan(fixes, request, result, catalog)) ??
      (await applyAndRescan(fixes.slice(0, 1), request, result, catalog));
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
  catalog: Catalog,
): Promise<{ fixes: ReadonlySet<Fix>; result: ScanResult } | undefined> {
  const { fixes, edits } = combineFixes(candidates, before.snapshot);
  const result = await scanEdited(request, before.snapshot.withEdits(edits), catalog);
  const known = new Set([...before.findings, ...before.preexisting].map(({ fingerprint }) => fingerprint));
  const isNewFault = ({ fingerprint, severity }: Finding): boolean => severity !== 'notice' && !known.has(fingerprint);
  if (fixes.length === 0 || (candidates.length > 1 && result.findings.some(isNewFault))) return undefined;
  return { fixes: new Set(fixes), result: await dropUnparsableFixes(result) };
}
