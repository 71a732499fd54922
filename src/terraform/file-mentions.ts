import { posix } from 'node:path';
import type { Expression } from '../hcl/ast.ts';
import { childExpressions } from '../hcl/walk.ts';
import { memoize } from '../util/memoize.ts';
import { spanIn } from '../text/span.ts';
import { matchesPathPattern, inferPathPattern, type PathPattern } from './source/path-patterns.ts';
import { isConfigurationFile, isVarFile } from './source/paths.ts';
import { blockExpressions } from './references/graph.ts';
import { SourceBlock } from './source/blocks.ts';
import type { ModuleRepository } from './source/repository.ts';
import type { FileMention } from './types.ts';

const FILE_READING_FUNCTIONS = /^(?:file(?!set)|templatefile)/;
const DECODING_FUNCTIONS = /^(?:yaml|json)decode$/;

/** Finds, without evaluating and in every module, the expressions that may name a data file. */
export function createFileMentionSearch(repository: ModuleRepository): (file: string) => FileMention[] {
  // By extension, so that only the modules which seem to name such a file are parsed.
  const mentionsForExtension = memoize((extension: string) => {
    const mayMentionFile = (file: string): boolean =>
      [extension, 'file('].some((word) => repository.snapshot.textOf(file).includes(word));
    return repository.folders
      .filter((folder) => repository.moduleFiles(folder).some(mayMentionFile))
      .flatMap((folder) => findMentionsInModule(repository, folder, extension));
  });
  return (file) =>
    isConfigurationFile(file) || isVarFile(file)
      ? []
      : mentionsForExtension(posix.extname(file)).filter(({ pattern }) => matchesPathPattern(pattern, file));
}

function findMentionsInModule(
  repository: ModuleRepository,
  folder: string,
  extension: string,
): (FileMention & { pattern: PathPattern })[] {
  return repository.module(folder).files.flatMap(({ file, json, body }) => {
    const blocks = json ? [] : (body?.blocks ?? []);
    const all = blocks.flatMap((syntax) => blockExpressions(new SourceBlock(file, json, syntax)));
    for (const expression of all) for (const child of childExpressions(expression)) all.push(child);
    const read = new Set(firstArgumentsOfCalls(FILE_READING_FUNCTIONS, all));
    const decoded = new Set(
      firstArgumentsOfCalls(FILE_READING_FUNCTIONS, firstArgumentsOfCalls(DECODING_FUNCTIONS, all)),
    );

    return all.flatMap((expression) => {
      if (!read.has(expression) && !(expression.kind === 'template' && expression.style === 'quoted')) return [];
      const pattern = inferPathPattern(expression, folder, repository);
      const known = pattern.runs.join('');
      const hasExtension = extension !== '' && known.endsWith(extension);
      const isVague = !pattern.placed && /^[./]*$/.test(hasExtension ? known.slice(0, -extension.length) : known);
      const counts = isVague ? decoded.has(expression) : hasExtension || read.has(expression);
      const certainty = isVague ? 'vague' : pattern.runs.length > 1 ? 'possible' : 'exact';
      return counts ? [{ folder, span: spanIn(file, expression), certainty, pattern }] : [];
    });
  });
}

const firstArgumentsOfCalls = (functions: RegExp, expressions: readonly Expression[]): Expression[] =>
  expressions.flatMap((call) => (call.kind === 'call' && functions.test(call.name) ? call.args.slice(0, 1) : []));
