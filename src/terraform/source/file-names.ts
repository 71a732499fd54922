import { posix } from 'node:path';
import type { Expression } from '../../hcl/ast.ts';
import { namesOf } from './references.ts';
import type { Repository } from './repository.ts';

const COMPUTED = '\0';

/** The known runs of a path from the repository's root. Anything may stand between them. */
export type PathPattern = readonly string[];

/** The files that a quoted string in a module may name. */
export function pathPatternOf(expression: Expression, folder: string, repository: Repository): PathPattern | undefined {
  if (expression.kind !== 'template' || expression.style !== 'quoted') return undefined;
  const [first, ...rest] = expression.parts;
  const [prefix, base] = (first?.kind === 'interpolation' && namesOf(first.expression)) || [];
  const parts = prefix === 'path' ? rest : expression.parts;
  const text = parts.map((part) => (part.kind === 'text' ? part.text : COMPUTED)).join('');
  // Other paths start at the root module, which for a library can be anywhere.
  const startsHere = prefix === 'path' && base === 'module';
  if (startsHere || (parts[0]?.kind === 'text' && !repository.isLibrary(folder))) {
    return posix.join(folder, text).split(COMPUTED);
  }
  return [
    '',
    ...posix
      .normalize(text)
      .replace(/^(?:\.{0,2}\/)+/, '')
      .split(COMPUTED),
  ];
}

export function fitsPattern([head = '', ...others]: PathPattern, file: string): boolean {
  const tail = others.pop();
  if (tail === undefined) return file === head;
  let from = head.length;
  for (const run of others) {
    from = file.indexOf(run, from);
    if (from < 0) return false;
    from += run.length;
  }
  return file.startsWith(head) && file.slice(from).endsWith(tail);
}
