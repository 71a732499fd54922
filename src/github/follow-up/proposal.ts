import type { Finding } from '../../findings/finding.ts';
import { ScanScope, type ScanRequest, type ScanResult } from '../../api.ts';
import type { Job } from '../job.ts';

/** The commit that a follow-up should hold. */
export interface FixProposal {
  /** The scan of the commit that the fixes go on top of. */
  readonly result: ScanResult;
  readonly fixed: readonly Finding[];
  /** The new text of each file. None means that no follow-up is needed. */
  readonly files: ReadonlyMap<string, string>;
  /** Those of the files that lie outside the job's `paths`, or that its config ignores. */
  readonly outside: readonly string[];
}

export type FindingFilter = (finding: Finding) => boolean;

export const hasImportFix: FindingFilter = ({ fix }) => fix?.imports === true;

export async function proposeFixes(
  { scanner }: Job,
  request: ScanRequest,
  result: ScanResult,
  shouldFix: FindingFilter,
): Promise<FixProposal> {
  const fixable = [...result.findings, ...result.preexisting].some((finding) => finding.fix && shouldFix(finding));
  if (!fixable) return { result, fixed: [], files: new Map(), outside: [] };
  const { fixed, files } = await scanner.fixAll(request, result, shouldFix);
  const scope = new ScanScope(request);
  return { result, fixed, files, outside: [...files.keys()].filter((file) => !scope.includes(file)) };
}
