import type { Finding } from '../findings/finding.ts';
import { printableLine } from '../report/markdown.ts';
import { unifiedDiff } from '../report/patch.ts';
import { placeOf } from '../report/places.ts';
import { paintDiffLine } from '../report/pretty.ts';
import { writesSecret } from '../report/secrets.ts';
import { fixAll, vetted } from '../scan/fixes.ts';
import { scan } from '../scan/scan.ts';
import type { ScanRequest, ScanResult } from '../scan/types.ts';
import { compareText } from '../text/group.ts';
import { counted } from '../text/prose.ts';
import type { Outcome } from './outcome.ts';
import { styleOf, type Terminal } from './terminal.ts';
import { isWithin, type Workspace } from './workspace.ts';

/** `--diff`. Nothing is written, so the outcome is of the files as they are. */
export async function patchOfFixes(request: ScanRequest, workspace: Workspace, terminal: Terminal): Promise<Outcome> {
  const result = await vetted(await scan(request));
  const { fixed, files, leftOut } = await showableFixes(request, result);

  // `git apply` takes no path that leads out of the folder it runs in.
  const local = [...files.keys()].every((path) => isWithin(terminal.cwd, workspace.locate(path)));
  const patch = [...files]
    .toSorted(([a], [b]) => compareText(a, b))
    .map(([path, after]) => unifiedDiff(result, path, after, local ? workspace.nameOf(path) : path))
    .join('');

  const omissions = result.findings
    .filter(({ fingerprint }) => leftOut.has(fingerprint))
    .map(({ span }) => placeOf(result.snapshot, span, workspace.nameOf))
    .map(({ file, start }) => `The fix for ${file}:${start.line} is left out: the patch would show a sensitive value.`);
  const notes = [
    fixed.length > 0 ? `The patch fixes ${counted(fixed.length, 'finding')}.` : 'There is no patch to print.',
    ...(local ? [] : [`Apply it in ${workspace.nameOf('.')}`]),
    ...omissions,
    ...(leftOut.size > 0 ? [`--fix also writes the ${counted(leftOut.size, 'fix', 'fixes')} left out.`] : []),
  ];
  return { result, patch: terminal.stdout.isTTY ? forReading(patch, terminal) : patch, notes };
}

/** Fixes all that can be fixed with no sensitive value in the patch. A fix is left out whole, never a file of it. */
async function showableFixes(
  request: ScanRequest,
  result: ScanResult,
): Promise<{ fixed: readonly Finding[]; files: ReadonlyMap<string, string>; leftOut: Set<string> }> {
  const leftOut = new Set<string>();
  const old = new Set(request.importCoreDns ? [] : result.preexisting.map(({ fingerprint }) => fingerprint));
  const isWanted = ({ fingerprint }: Finding): boolean => !old.has(fingerprint) && !leftOut.has(fingerprint);
  for (;;) {
    const { fixed, files } = await fixAll(request, isWanted);
    const blocked = new Set([...files].flatMap(([path, text]) => (unifiedDiff(result, path, text) ? [] : path)));
    if (blocked.size === 0) return { fixed, files, leftOut };

    // A fix of a later pass is not in the first scan, so it can only be found by elimination.
    const suspects = fixed.filter(({ fix }) => fix?.edits.some(({ file }) => blocked.has(file)));
    const culprits = result.findings.filter((finding) => isWanted(finding) && reveals(result, finding));
    const known = leftOut.size;
    for (const { fingerprint } of culprits.length > 0 ? culprits : suspects) leftOut.add(fingerprint);
    if (leftOut.size === known) return { fixed: [], files: new Map(), leftOut };
  }
}

function reveals(result: ScanResult, { fix }: Finding): boolean {
  if (!fix) return false;
  const edited = result.snapshot.withEdits(fix.edits).edited;
  return writesSecret(result, fix) || [...edited].some(([path, text]) => !unifiedDiff(result, path, text));
}

function forReading(patch: string, terminal: Terminal): string {
  const { colours } = styleOf(terminal);
  return patch
    .split(/\r?\n/)
    .map((line) => paintDiffLine(printableLine(line), colours))
    .join('\n');
}
