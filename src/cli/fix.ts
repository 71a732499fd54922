import { withoutCopies } from '../report/secrets.ts';
import { sentence } from '../report/wording.ts';
import { fixAll } from '../scan/fixes.ts';
import type { ScanRequest } from '../scan/types.ts';
import { counted, listOf } from '../text/prose.ts';
import type { Outcome } from './outcome.ts';
import type { Workspace } from './workspace.ts';
import { writeFiles } from './write-files.ts';

/** `--fix`. The outcome is of what remains. */
export async function writeFixes(request: ScanRequest, { snapshot, locate, nameOf }: Workspace): Promise<Outcome> {
  // An import that was asked for is made even if the base lacked it too.
  const { fixed, files, remaining } = await fixAll(request, request.importCoreDns ? () => true : undefined);
  const rewrites = [...files].map(([path, after]) => {
    const scanned = snapshot.readText(path);
    const before = 'failure' in scanned ? undefined : scanned.text;
    return { location: locate(path), name: nameOf(path), before, after };
  });
  writeFiles(rewrites);
  if (fixed.length === 0) return { result: remaining, notes: ['Nothing was fixed.'] };

  // A fix may switch on a setting that had no effect, so the user is told what will change.
  const fixes = new Set(fixed.flatMap(({ fix }) => (fix ? `- ${sentence(fix.title)} ${fix.effect}` : [])));
  const effects = [...fixes].map((effect) => withoutCopies(remaining, effect));
  const names = listOf(rewrites.map(({ name }) => name));
  return { result: remaining, notes: [`Fixed ${counted(fixed.length, 'finding')} in ${names}:`, ...effects, ''] };
}
