// Decides from the source alone whether an interpolation can yield a line break, for any value of the variables.
//
// An expression is followed through locals, loops and the arguments of `templatefile` to where its text comes from, and
// the worst source decides. In `c ? "[]" : "\n${yamlencode(x)}"` the second result has line breaks, whatever `c` is
// today. A collection is judged by the worst string in it, unless the key that is read is known.
import { posix } from 'node:path';
import type { Expression, ExpressionOf, ForClause, TemplatePart } from '../../../hcl/ast.ts';
import { childExpressions, literalText } from '../../../hcl/walk.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import { isHcl } from '../../syntax/source.ts';
import { findAttribute, findTemplateCalls, findLocals, findVariable } from './declarations.ts';

/** `unknown`: any string may come from outside. `shown`: the source itself has a way to make several lines. */
export type LineBreaks = 'never' | 'unknown' | 'shown';

const worst = (all: readonly LineBreaks[]): LineBreaks =>
  (['shown', 'unknown'] as const).find((verdict) => all.includes(verdict)) ?? 'never';

const ONE_LINE_FUNCTIONS =
  /^(?:jsonencode|urlencode|base64(?:encode|gzip|sha\d+)|filebase64|(?:file)?(?:md5|sha\d+)|uuid(?:v5)?|timestamp|cidr\w+|length|tonumber|tobool|parseint|min|max|sum|ceil|floor|abs|range|index|can|contains|strcontains|startswith|endswith|alltrue|anytrue)$/;
const MULTILINE_FUNCTIONS = /^(?:indent|yamlencode|file|templatefile|templatestring)$/;
/** These functions return no text other than that of their arguments. */
const TEXT_KEEPING_FUNCTIONS =
  /^(?:lower|upper|title|trim\w*|chomp|substr|replace|regex(?:all)?|format(?:list)?|join|split|basename|dirname|coalesce(?:list)?|try|lookup|element|one|merge|concat|compact|distinct|flatten|slice|sort|reverse|keys|values|zipmap|to(?:string|list|set|map)|(?:non)?sensitive)$/;

/** Identifiers and addresses, such as `cluster_name`, `roleArn` or `subnet_ids`, cannot hold a line break and still work. */
const ONE_LINE_NAME =
  /(?:^|[_-])(?:name|namespace|arn|id|region|zone|partition|url|uri|endpoint|host|hostname|domain|fqdn|suffix|cidr|ip|port|version|tag|image|repository|bucket|issuer|email|count|replica)s?$/;

const isOneLineName = (name: string): boolean =>
  ONE_LINE_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase());

/** Past this many expressions the answer is the cautious one. It also ends a cycle of locals. */
const MAX_STEPS = 500;

interface ExpressionScope {
  /** The template file that the expression is in, or else the folder of its module. */
  readonly place: { readonly template: string } | { readonly folder: string };
  readonly loops: readonly ForClause[];
}

/** Whether an interpolation or directive, inside these `for` directives, can yield a line break. */
export function analyseLineBreaks(
  snapshot: Snapshot,
  file: string,
  part: TemplatePart,
  loops: readonly ForClause[],
): LineBreaks {
  const place = isHcl(file) ? { folder: posix.dirname(file) } : { template: file };
  return new LineBreakSearch(snapshot).inParts([part], { place, loops });
}

const enterLoop = (scope: ExpressionScope, loop: ForClause): ExpressionScope => ({
  ...scope,
  loops: [...scope.loops, loop],
});

class LineBreakSearch {
  readonly #snapshot: Snapshot;
  #steps = 0;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  inParts(parts: readonly TemplatePart[], scope: ExpressionScope): LineBreaks {
    return worst(
      parts.map((part) => {
        if (part.kind === 'text') return /[\r\n]/.test(part.text) ? 'shown' : 'never';
        if (part.kind === 'interpolation') return this.#inExpression(part.expression, scope);
        return part.kind === 'if'
          ? this.inParts([...part.yes, ...part.no], scope)
          : this.inParts(part.body, enterLoop(scope, part));
      }),
    );
  }

  /** `path` holds the names that are read from the result: `['a', 'b']` for the `x` of `x.a.b`. */
  #inExpression(expression: Expression, scope: ExpressionScope, path: readonly string[] = []): LineBreaks {
    if (++this.#steps > MAX_STEPS) return 'shown';
    const inAny = (all: readonly Expression[], rest = path): LineBreaks =>
      worst(all.map((each) => this.#inExpression(each, scope, rest)));
    const named = (name: string, verdict: LineBreaks): LineBreaks =>
      verdict === 'unknown' && path.length === 0 && isOneLineName(name) ? 'never' : verdict;

    switch (expression.kind) {
      case 'literal':
      case 'unary':
      case 'binary':
        return 'never';
      case 'template':
        return this.inParts(expression.parts, scope);
      case 'variable':
        return named(expression.name, this.#inName(expression.name, scope, path));
      case 'attribute':
        return named(expression.name.name, inAny([expression.target], [expression.name.name, ...path]));
      case 'index': {
        const key = literalText(expression.key);
        return key === undefined
          ? inAny([expression.target], [])
          : named(key, inAny([expression.target], [key, ...path]));
      }
      case 'splat':
        return expression.each.kind === 'attribute'
          ? named(expression.each.name.name, inAny([expression.target], []))
          : inAny([expression.target], []);
      case 'conditional':
        return inAny([expression.yes, expression.no]);
      case 'parentheses':
        return inAny([expression.inner]);
      case 'object': {
        const [wanted, ...rest] = path;
        const items = expression.items.filter(
          ({ key }) => wanted === undefined || (literalText(key) ?? wanted) === wanted,
        );
        return inAny(
          items.map(({ value }) => value),
          rest,
        );
      }
      case 'tuple':
        return inAny(childExpressions(expression), []);
      case 'for':
        return this.#inExpression(expression.value, enterLoop(scope, expression));
      case 'call':
        return this.#inCall(expression, scope, path);
      case 'splat-item':
        return 'unknown';
    }
  }

  #inCall({ name, args }: ExpressionOf<'call'>, scope: ExpressionScope, path: readonly string[]): LineBreaks {
    if (ONE_LINE_FUNCTIONS.test(name)) return 'never';
    if (MULTILINE_FUNCTIONS.test(name)) return 'shown';
    // Decoded data has the structure of its text, and none of that text's own line breaks.
    if (name === 'yamldecode' || name === 'jsondecode') return 'unknown';
    const inArguments = args.map((argument) => this.#inExpression(argument, scope, name === 'merge' ? path : []));
    return worst([...inArguments, TEXT_KEEPING_FUNCTIONS.test(name) ? 'never' : 'unknown']);
  }

  #inName(name: string, scope: ExpressionScope, path: readonly string[]): LineBreaks {
    const { place, loops } = scope;
    const depth = loops.findLastIndex(({ keyName, valueName }) => name === keyName || name === valueName);
    const loop = loops[depth];
    if (loop) {
      const inCollection = this.#inExpression(loop.collection, { place, loops: loops.slice(0, depth) });
      // The key of a set is its item.
      return name === loop.keyName && inCollection === 'unknown' ? 'never' : inCollection;
    }
    if ('template' in place) {
      const calls = findTemplateCalls(this.#snapshot, place.template);
      const given = calls.map(({ folder, variables }) =>
        this.#inExpression(variables, { place: { folder }, loops: [] }, [name, ...path]),
      );
      return given.length > 0 ? worst(given) : 'unknown';
    }

    const [first = '', ...rest] = path;
    const inModule = (expression: Expression): LineBreaks => this.#inExpression(expression, { place, loops: [] }, rest);
    if (name === 'local') {
      const definitions = findLocals(this.#snapshot, place.folder, first);
      return definitions.length > 0 ? worst(definitions.map(inModule)) : 'unknown';
    }
    if (name === 'var') {
      const body = findVariable(this.#snapshot, place.folder, first);
      const [type, fallback] = ['type', 'default'].map((setting) => body && findAttribute(body, setting));
      if (type && holdsNoText(type, rest)) return 'never';
      return fallback ? worst([inModule(fallback), 'unknown']) : 'unknown';
    }
    return ['path', 'terraform', 'count'].includes(name) || (name === 'each' && first === 'key') ? 'never' : 'unknown';
  }
}

/** Whether a type constraint allows only numbers and booleans at a path. */
function holdsNoText(type: Expression, path: readonly string[]): boolean {
  if (type.kind === 'variable') return type.name === 'number' || type.name === 'bool';
  if (type.kind === 'call')
    return type.args[0] !== undefined && holdsNoText(type.args[0], type.name === 'map' ? path.slice(1) : path);
  if (type.kind !== 'object') return false;
  const fields = type.items.filter(({ key }) => path.length === 0 || literalText(key) === path[0]);
  return fields.length > 0 && fields.every(({ value }) => holdsNoText(value, path.slice(1)));
}
