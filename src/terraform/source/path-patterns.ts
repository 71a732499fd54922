import { posix } from 'node:path';
import type { Expression } from '../../hcl/ast.ts';
import { traversalNames } from '../../hcl/walk.ts';
import type { ModuleRepository } from './repository.ts';

const COMPUTED = '\0';

export interface PathPattern {
  /** The known runs of a path. Anything may stand between them. */
  readonly runs: readonly string[];
  /** It is known in which folder the path starts. */
  readonly placed: boolean;
}

/** The files that an expression in a module may name. */
export function inferPathPattern(expression: Expression, folder: string, repository: ModuleRepository): PathPattern {
  if (expression.kind !== 'template') return { runs: ['', ''], placed: false };
  const [first, ...rest] = expression.parts;
  const [prefix, base] = (first?.kind === 'interpolation' && traversalNames(first.expression)) || [];
  const parts = prefix === 'path' ? rest : expression.parts;
  const text = parts.map((part) => (part.kind === 'text' ? part.text : COMPUTED)).join('');
  // Other paths start at the root module, which for a library can be anywhere.
  const placed =
    (prefix === 'path' && base === 'module') || (parts[0]?.kind === 'text' && !repository.isLibrary(folder));
  if (!placed)
    return {
      runs: [
        '',
        ...posix
          .normalize(text)
          .replace(/^(?:\.{0,2}\/)+/, '')
          .split(COMPUTED),
      ],
      placed,
    };
  const path = posix.join(folder, text);
  const real = repository.snapshot.resolve(path);
  return { runs: (typeof real === 'string' ? real : path).split(COMPUTED), placed };
}

export function matchesPathPattern({ runs: [head = '', ...others] }: PathPattern, file: string): boolean {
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
