import type { Expression, ExpressionOf } from '../hcl/ast.ts';
import { spanIn } from '../text/span.ts';
import { unknown } from '../value/access.ts';
import { joinPieces } from '../value/strings.ts';
import type { Piece, Value } from '../value/value.ts';
import { decodeYaml } from '../value/yaml.ts';
import { textValue } from './evaluate/function-host.ts';
import { fitsPattern, pathPatternOf } from './source/file-names.ts';
import type { ModuleSource } from './source/module-source.ts';
import { parsedTemplate } from './source/parse-cache.ts';
import { isConfigurationFile } from './source/paths.ts';
import type { Repository } from './source/repository.ts';

interface Place {
  readonly module: ModuleSource;
  readonly file: string;
  readonly expression: Expression;
}

/** What a `yamldecode` or `jsondecode` may give, without evaluating. Only a file that was read can be shown. */
export function decodedBy(place: Place, repository: Repository, filesRead: () => readonly string[]): Value[] {
  const { module, file, expression } = place;
  const [source] = expression.kind === 'call' && /^(?:yaml|json)decode$/.test(expression.name) ? expression.args : [];
  if (source?.kind === 'template') return decoded(unrendered(file, source));
  if (source?.kind !== 'call' || !['file', 'templatefile'].includes(source.name) || !source.args[0]) return [];

  const pattern = pathPatternOf(source.args[0], module.folder, repository);
  return filesRead()
    .filter((path) => !isConfigurationFile(path) && fitsPattern(pattern, path))
    .flatMap((path) => {
      const read = repository.snapshot.readText(path);
      if ('failure' in read) return [];
      const parsed = source.name === 'templatefile' ? parsedTemplate(read.text) : undefined;
      const template = parsed && 'result' in parsed ? parsed.result : undefined;
      return decoded(template?.kind === 'template' ? unrendered(read.path, template) : textValue(read));
    });
}

function decoded(text: Value): Value[] {
  const result = decodeYaml(text, 'helm');
  return 'value' in result ? [result.value] : [];
}

function unrendered(file: string, { parts }: ExpressionOf<'template'>): Value {
  const pieces = parts.map((part): Piece => {
    if (part.kind !== 'text') return { hole: unknown('it is not evaluated') };
    return { text: part.text, origin: spanIn(file, part), verbatim: part.text.length === part.end - part.start };
  });
  return joinPieces(pieces);
}
