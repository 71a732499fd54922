import type { Expression, ExpressionOf } from '../hcl/ast.ts';
import { spanIn } from '../text/span.ts';
import { unknown } from '../value/access.ts';
import { fileToValue, joinPieces } from '../value/strings.ts';
import type { Piece, Value } from '../value/value.ts';
import { decodeYaml } from '../value/yaml.ts';
import { matchesPathPattern, inferPathPattern } from './source/path-patterns.ts';
import type { ModuleSource } from './source/module-source.ts';
import { parseTemplateCached } from './source/parse-cache.ts';
import { isConfigurationFile } from './source/paths.ts';
import type { ModuleRepository } from './source/repository.ts';

interface ExpressionInModule {
  readonly module: ModuleSource;
  readonly file: string;
  readonly expression: Expression;
}

/** What a `yamldecode` or `jsondecode` may give, without evaluating. Only a file that was read can be shown. */
export function findDecodedDocuments(
  place: ExpressionInModule,
  repository: ModuleRepository,
  filesRead: () => readonly string[],
): Value[] {
  const { module, file, expression } = place;
  const [source] = expression.kind === 'call' && /^(?:yaml|json)decode$/.test(expression.name) ? expression.args : [];
  if (source?.kind === 'template') return tryDecodeYaml(templateWithHoles(file, source));
  if (source?.kind !== 'call' || !['file', 'templatefile'].includes(source.name) || !source.args[0]) return [];

  const pattern = inferPathPattern(source.args[0], module.folder, repository);
  return filesRead()
    .filter((path) => !isConfigurationFile(path) && matchesPathPattern(pattern, path))
    .flatMap((path) => {
      const read = repository.snapshot.readText(path);
      if ('failure' in read) return [];
      const parsed = source.name === 'templatefile' ? parseTemplateCached(read.text) : undefined;
      const template = parsed && 'result' in parsed ? parsed.result : undefined;
      return tryDecodeYaml(template?.kind === 'template' ? templateWithHoles(read.path, template) : fileToValue(read));
    });
}

function tryDecodeYaml(text: Value): Value[] {
  const result = decodeYaml(text, 'helm');
  return 'value' in result ? [result.value] : [];
}

function templateWithHoles(file: string, { parts }: ExpressionOf<'template'>): Value {
  const pieces = parts.map((part): Piece => {
    if (part.kind !== 'text') return { hole: unknown('it is not evaluated') };
    return { text: part.text, origin: spanIn(file, part), verbatim: part.text.length === part.end - part.start };
  });
  return joinPieces(pieces);
}
