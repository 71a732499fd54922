import type { Finding } from '../../findings/finding.ts';
import { fixAll } from '../../scan/fixes.ts';
import { Scope } from '../../scan/scope.ts';
import type { ScanRequest, ScanResult } from '../../scan/types.ts';

/** The commit that a follow-up should hold. */
export interface Proposal {
  /** The scan of the commit that the fixes go on top of. */
  readonly result: ScanResult;
  readonly fixed: readonly Finding[];
  /** The new text of each file. None means that no follow-up is needed. */
  readonly files: ReadonlyMap<string, string>;
  /** Those of the files that lie outside the job's `paths`, or that its config ignores. */
  readonly outside: readonly string[];
}

export type Wanted = (finding: Finding) => boolean;

export const isImport: Wanted = ({ fix }) => fix?.imports === true;

export async function propose(request: ScanRequest, result: ScanResult, wanted: Wanted): Promise<Proposal> {
  const fixable = [...result.findings, ...result.preexisting].some((finding) => finding.fix && wanted(finding));
  if (!fixable) return { result, fixed: [], files: new Map(), outside: [] };
  const { fixed, files } = await fixAll(request, wanted);
  const scope = new Scope(request);
  return { result, fixed, files, outside: [...files.keys()].filter((file) => !scope.includes(file)) };
}
