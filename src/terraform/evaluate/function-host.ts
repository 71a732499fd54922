import type { Expression, ParseResult } from '../../hcl/ast.ts';
import { parseTemplate } from '../../hcl/parse.ts';
import { inheritMarks } from '../../value/access.ts';
import { fileToValue } from '../../value/strings.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { EvaluationError, LimitError } from '../failure.ts';
import type { FunctionHost } from '../functions/host.ts';
import { parseTemplateCached } from '../source/parse-cache.ts';
import { relocateExpression } from '../source/relocate.ts';
import type { EvaluationScope } from './scope.ts';
import { markUnusedVariables } from './unused-variables.ts';

const CHARACTERS_PER_STEP = 10;

export function createFunctionHost(scope: EvaluationScope): FunctionHost {
  const { files, evaluation } = scope.context;
  return {
    readFile(path) {
      const file = files.read(path);
      return 'kind' in file ? file : fileToValue(file);
    },
    fileExists: (path) => files.exists(path),
    listFiles: (folder) => files.list(folder),
    renderFile(path, variables) {
      const file = files.read(path);
      if ('kind' in file) return file;
      const parsed = parseTemplateCached(file.text);
      if ('error' in parsed) files.problems.unparsable(file.path, parsed.error);
      const template = templateOrThrow(parsed);
      const rendered = renderTemplate(template, variables, scope.with({ file: file.path }));
      return markUnusedVariables(rendered, template, file.text, variables);
    },
    renderString({ value, pieces = [], origin = scope.span({ start: 0, end: 0 }) }, variables) {
      evaluation.spendSteps(value.length / CHARACTERS_PER_STEP);
      const [first, second] = pieces;
      const sourceSpan = first?.verbatim && !second ? first.origin : undefined;
      // Text that was put together has no one place, so every part of it points at the whole.
      const template = relocateExpression(templateOrThrow(parseTemplate(value)), ({ start, end }) =>
        sourceSpan ? { start: sourceSpan.start + start, end: sourceSpan.start + end } : origin,
      );
      const rendered = renderTemplate(template, variables, scope.with({ file: (sourceSpan ?? origin).file }));
      return markUnusedVariables(rendered, template, value, variables);
    },
    spendSteps: (steps) => evaluation.spendSteps(steps),
    recordSecret: (span) => scope.context.recordSecret(span),
  };
}

function templateOrThrow(parsed: ParseResult<Expression>): Expression {
  if ('result' in parsed) return parsed.result;
  throw parsed.error.overLimit
    ? new LimitError(parsed.error.message)
    : new EvaluationError('the template does not parse');
}

function renderTemplate(template: Expression, variables: MapValue, caller: EvaluationScope): Value {
  const whenListed = variables.assumed || variables.conditional ? 'assumed' : 'closed';
  let scope = caller.with({ bindings: undefined, template: variables.open ? 'open' : whenListed });
  for (const [name, { value }] of variables.entries) scope = scope.bind(name, inheritMarks(value, variables));
  return scope.evaluate(template);
}
