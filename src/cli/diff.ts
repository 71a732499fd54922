import type { LocalScan, Scanner, ScanRequest, ScanResult } from '../api.ts';
import type { Finding } from '../findings/finding.ts';
import { escapeCodeLine } from '../report/markdown.ts';
import { formatUnifiedDiff } from '../report/patch.ts';
import { spanToLocation } from '../report/locations.ts';
import { colourDiffLine } from '../report/pretty.ts';
import { fixWritesSecret, type SecretSource } from '../report/secrets.ts';
import { compareText } from '../util/group.ts';
import { formatCount } from '../text/prose.ts';
import { detectTerminalStyle, type Terminal } from './terminal.ts';
import { isInsideDirectory, type Workspace } from '../workspace/workspace.ts';

/** For `--diff`: the fixes of `result` as a patch, and notes on it for standard error. */
export async function buildFixPatch(
  scanner: Scanner,
  { request, workspace }: LocalScan,
  result: ScanResult,
  terminal: Terminal,
): Promise<{ patch: string; notes: string[] }> {
  const { fixed, files, leftOut } = await fixWithoutRevealingSecrets(scanner, request, result);

  const { patch, notes: whereToApply } = formatPatch(result, files, workspace, terminal);

  const omissions = result.findings
    .filter(({ fingerprint }) => leftOut.has(fingerprint))
    .map(({ span }) => spanToLocation(result.snapshot, span, workspace.displayPath))
    .map(({ file, start }) => `The fix for ${file}:${start.line} is left out: the patch would show a sensitive value.`);
  const notes = [
    fixed.length > 0 ? `The patch fixes ${formatCount(fixed.length, 'finding')}.` : 'There is no patch to print.',
    ...whereToApply,
    ...omissions,
    ...(leftOut.size > 0 ? [`--fix also writes the ${formatCount(leftOut.size, 'fix', 'fixes')} left out.`] : []),
  ];
  return { patch, notes };
}

/** The patch that gives these files their new text, with a note if it does not apply in the working folder. */
export function formatPatch(
  before: SecretSource,
  files: ReadonlyMap<string, string>,
  workspace: Workspace,
  terminal: Terminal,
): { patch: string; notes: string[] } {
  // `git apply` takes no path that leads out of the folder it runs in.
  const local = [...files.keys()].every((path) => isInsideDirectory(terminal.cwd, workspace.locate(path)));
  const patch = [...files]
    .toSorted(([a], [b]) => compareText(a, b))
    .map(([path, after]) => formatUnifiedDiff(before, path, after, local ? workspace.displayPath(path) : path))
    .join('');
  return {
    patch: terminal.stdout.isTTY ? colourPatch(patch, terminal) : patch,
    notes: local ? [] : [`Apply it in ${workspace.displayPath('.')}`],
  };
}

/**
 * Applies every fix that keeps sensitive values out of the patch. It fixes everything, leaves out the fixes that expose
 * a value, and tries again. A fix of several files is left out whole.
 */
async function fixWithoutRevealingSecrets(
  scanner: Scanner,
  request: ScanRequest,
  result: ScanResult,
): Promise<{ fixed: readonly Finding[]; files: ReadonlyMap<string, string>; leftOut: Set<string> }> {
  const leftOut = new Set<string>();
  const old = new Set(request.importCoreDns ? [] : result.preexisting.map(({ fingerprint }) => fingerprint));
  const shouldFix = ({ fingerprint }: Finding): boolean => !old.has(fingerprint) && !leftOut.has(fingerprint);
  for (;;) {
    const { fixed, files } = await scanner.fixAll(request, result, shouldFix);
    const blocked = new Set([...files].flatMap(([path, text]) => (formatUnifiedDiff(result, path, text) ? [] : path)));
    if (blocked.size === 0) return { fixed, files, leftOut };

    // A fix from a later pass is not in `result`, so it cannot be tested alone. If none of the first scan's fixes is to
    // blame, every fix that edits a blocked file is left out.
    const suspects = fixed.filter(({ fix }) => fix?.edits.some(({ file }) => blocked.has(file)));
    const culprits = result.findings.filter((finding) => shouldFix(finding) && fixRevealsSecret(result, finding));
    const known = leftOut.size;
    for (const { fingerprint } of culprits.length > 0 ? culprits : suspects) leftOut.add(fingerprint);
    if (leftOut.size === known) return { fixed: [], files: new Map(), leftOut };
  }
}

function fixRevealsSecret(result: ScanResult, { fix }: Finding): boolean {
  if (!fix) return false;
  const edited = result.snapshot.withEdits(fix.edits).edited;
  return fixWritesSecret(result, fix) || [...edited].some(([path, text]) => !formatUnifiedDiff(result, path, text));
}

function colourPatch(patch: string, terminal: Terminal): string {
  const { colours } = detectTerminalStyle(terminal);
  return patch
    .split(/\r?\n/)
    .map((line) => colourDiffLine(escapeCodeLine(line), colours))
    .join('\n');
}
