import { posix } from 'node:path';
import type { Expression } from '../hcl/ast.ts';
import { childrenOf } from '../hcl/walk.ts';
import { memoized } from '../text/once.ts';
import { spanIn } from '../text/span.ts';
import { fitsPattern, pathPatternOf, type PathPattern } from './source/file-names.ts';
import { isConfigurationFile, isVarFile } from './source/paths.ts';
import { expressionsOf } from './source/references.ts';
import { SourceBlock } from './source/blocks.ts';
import type { Repository } from './source/repository.ts';
import type { FileMention } from './types.ts';

const READERS = /^(?:file(?!set)|templatefile)/;
const DECODERS = /^(?:yaml|json)decode$/;

/** Finds, without evaluating and in every module, the expressions that may name a data file. */
export function mentionSearch(repository: Repository): (file: string) => FileMention[] {
  // By extension, so that only the modules which seem to name such a file are parsed.
  const namesFor = memoized((extension: string) => {
    const seemsTo = (file: string): boolean =>
      [extension, 'file('].some((word) => repository.snapshot.textOf(file).includes(word));
    return repository.folders
      .filter((folder) => repository.filesOf(folder).some(seemsTo))
      .flatMap((folder) => namesIn(repository, folder, extension));
  });
  return (file) =>
    isConfigurationFile(file) || isVarFile(file)
      ? []
      : namesFor(posix.extname(file)).filter(({ pattern }) => fitsPattern(pattern, file));
}

function namesIn(
  repository: Repository,
  folder: string,
  extension: string,
): (FileMention & { pattern: PathPattern })[] {
  return repository.module(folder).files.flatMap(({ file, json, body }) => {
    const blocks = json ? [] : (body?.blocks ?? []);
    const all = blocks.flatMap((syntax) => expressionsOf(new SourceBlock(file, json, syntax)));
    for (const expression of all) for (const child of childrenOf(expression)) all.push(child);
    const read = new Set(argumentsOf(READERS, all));
    const decoded = new Set(argumentsOf(READERS, argumentsOf(DECODERS, all)));

    return all.flatMap((expression) => {
      if (!read.has(expression) && !(expression.kind === 'template' && expression.style === 'quoted')) return [];
      const pattern = pathPatternOf(expression, folder, repository);
      const known = pattern.runs.join('');
      const hasExtension = extension !== '' && known.endsWith(extension);
      const isVague = !pattern.placed && /^[./]*$/.test(hasExtension ? known.slice(0, -extension.length) : known);
      const counts = isVague ? decoded.has(expression) : hasExtension || read.has(expression);
      const certainty = isVague ? 'vague' : pattern.runs.length > 1 ? 'possible' : 'exact';
      return counts ? [{ folder, span: spanIn(file, expression), certainty, pattern }] : [];
    });
  });
}

const argumentsOf = (functions: RegExp, expressions: readonly Expression[]): Expression[] =>
  expressions.flatMap((call) => (call.kind === 'call' && functions.test(call.name) ? call.args.slice(0, 1) : []));
