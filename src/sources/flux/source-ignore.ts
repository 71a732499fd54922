// The files that a `.sourceignore` keeps from Flux. It has the syntax of `.gitignore`, and the last match decides.
import { posix } from 'node:path';
import { memoize, memoizeWeak } from '../../util/memoize.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { textOf } from '../../value/access.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { compileGlob } from '../gitops/globs.ts';

interface Pattern {
  readonly ignores: boolean;
  /** The path starts at the folder of the `.sourceignore`. */
  matches(path: string): boolean;
}

function parsePattern(line: string): Pattern {
  const written = line.replace(/^!/, '');
  const glob = written.replace(/\/$/, '');
  const test = compileGlob(glob.replace(/^\//, ''), false);
  return {
    ignores: written === line,
    matches: (path) =>
      folderAndAncestors(written === glob ? path : posix.dirname(path))
        .filter((each) => each !== '.')
        .some((each) => test?.(glob.includes('/') ? each : posix.basename(each))),
  };
}

const patternsFor = memoizeWeak((files: UnitFiles) =>
  memoize((folder: string): Pattern[] => {
    const file = posix.join(folder, '.sourceignore');
    const text = files.snapshot.store.files.has(file) ? textOf(files.readText(file)) : undefined;
    const lines = (text ?? '').split('\n').map((line) => line.trim());
    return lines.filter((line) => line !== '' && !line.startsWith('#')).map(parsePattern);
  }),
);

export function isSourceIgnored(file: string, files: UnitFiles): boolean {
  const matching = folderAndAncestors(posix.dirname(file))
    .toReversed()
    .flatMap((folder) => patternsFor(files)(folder).filter((pattern) => pattern.matches(posix.relative(folder, file))));
  return matching.at(-1)?.ignores ?? false;
}
