import type { Expression, Parsed } from '../../hcl/ast.ts';
import { parseTemplate } from '../../hcl/parse.ts';
import type { TextFile } from '../../snapshot/snapshot.ts';
import { inheriting, string } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { EvaluationError, LimitError } from '../failure.ts';
import type { FunctionHost } from '../functions/host.ts';
import { parsedTemplate } from '../source/parse-cache.ts';
import { relocated } from '../source/relocate.ts';
import type { Scope } from './scope.ts';

const CHARACTERS_A_STEP = 10;

export function functionHost(scope: Scope): FunctionHost {
  const { files, evaluation } = scope.context;
  return {
    readFile(path) {
      const file = files.read(path);
      return 'kind' in file ? file : textValue(file);
    },
    fileExists: (path) => files.exists(path),
    listFiles: (folder) => files.list(folder),
    renderFile(path, variables) {
      const file = files.read(path);
      if ('kind' in file) return file;
      const parsed = parsedTemplate(file.text);
      if ('error' in parsed) files.problems.unparsable(file.path, parsed.error);
      return render(templateOf(parsed), variables, scope.with({ file: file.path }));
    },
    renderString({ value, pieces = [], origin = scope.span({ start: 0, end: 0 }) }, variables) {
      evaluation.charge(value.length / CHARACTERS_A_STEP);
      const [first, second] = pieces;
      const typed = first?.verbatim && !second ? first.origin : undefined;
      // Text that was put together has no one place, so every part of it points at the whole.
      const template = relocated(templateOf(parseTemplate(value)), ({ start, end }) =>
        typed ? { start: typed.start + start, end: typed.start + end } : origin,
      );
      return render(template, variables, scope.with({ file: (typed ?? origin).file }));
    },
    charge: (steps) => evaluation.charge(steps),
    noteSecret: (span) => scope.context.noteSecret(span),
  };
}

export function textValue({ path, text }: TextFile): Value {
  const origin = { file: path, start: 0, end: text.length };
  return { ...string(text, { origin }), pieces: [{ text, origin, verbatim: true }] };
}

function templateOf(parsed: Parsed<Expression>): Expression {
  if ('result' in parsed) return parsed.result;
  throw parsed.error.overLimit
    ? new LimitError(parsed.error.message)
    : new EvaluationError('the template does not parse');
}

function render(template: Expression, variables: MapValue, caller: Scope): Value {
  let scope = caller.with({ bindings: undefined, template: variables.open ? 'open' : 'closed' });
  for (const [name, { value }] of variables.entries) scope = scope.bind(name, inheriting(value, variables));
  return scope.evaluate(template);
}
