import { maskSecrets } from '../report/secrets.ts';
import { ensureFullStop } from '../report/wording.ts';
import { fixAll } from '../engine/fixes.ts';
import type { ScanRequest } from '../engine/types.ts';
import { formatCount, formatList } from '../text/prose.ts';
import type { CommandOutcome } from './outcome.ts';
import type { Workspace } from './workspace.ts';
import { writeFiles } from './write-files.ts';

/** `--fix`. The outcome is of what remains. */
export async function writeFixes(
  request: ScanRequest,
  { snapshot, locate, displayPath }: Workspace,
): Promise<CommandOutcome> {
  // An import that was asked for is made even if the base lacked it too.
  const { fixed, files, remaining } = await fixAll(request, request.importCoreDns ? () => true : undefined);
  const rewrites = [...files].map(([path, after]) => {
    const scanned = snapshot.readText(path);
    const before = 'failure' in scanned ? undefined : scanned.text;
    return { location: locate(path), name: displayPath(path), before, after };
  });
  writeFiles(rewrites);
  if (fixed.length === 0) return { result: remaining, notes: ['Nothing was fixed.'] };

  // A fix may switch on a setting that had no effect, so the user is told what will change.
  const fixes = new Set(fixed.flatMap(({ fix }) => (fix ? `- ${ensureFullStop(fix.title)} ${fix.effect}` : [])));
  const effects = [...fixes].map((effect) => maskSecrets(remaining, effect));
  const names = formatList(rewrites.map(({ name }) => name));
  return { result: remaining, notes: [`Fixed ${formatCount(fixed.length, 'finding')} in ${names}:`, ...effects, ''] };
}
