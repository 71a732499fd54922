import type { GoControl, GoExpression, GoStatement, GoTemplate } from './ast.ts';
import { parsePipeline } from './pipeline.ts';
import { type Action, TemplateError, type TextRun, tokenise } from './tokens.ts';

const MAX_DEPTH = 150;

const actionKeyword = (action: Action, at = 0): string | undefined => action.tokens[at]?.text;

class TemplateParser {
  private readonly parts: readonly (TextRun | Action)[];
  private readonly definitions = new Map<string, readonly GoStatement[]>();
  private at = 0;

  constructor(source: string) {
    this.parts = tokenise(source);
  }

  parseAll(): GoTemplate {
    const { body, closer } = this.statements(0);
    if (closer) throw new TemplateError(`unexpected ${actionKeyword(closer)}`, closer.offset);
    return { body, definitions: this.definitions };
  }

  /** Reads up to an `end`, an `else` or the end of the text. */
  private statements(depth: number): { body: GoStatement[]; closer?: Action } {
    const body: GoStatement[] = [];
    for (let part = this.parts[this.at++]; part !== undefined; part = this.parts[this.at++]) {
      if ('text' in part) body.push({ kind: 'text', ...part });
      else if (actionKeyword(part) === 'end' || actionKeyword(part) === 'else') return { body, closer: part };
      else if (actionKeyword(part) === 'define') this.define(part, depth);
      else body.push(this.statement(part, depth));
    }
    return { body };
  }

  private inside(opener: Action, depth: number): { body: GoStatement[]; closer: Action } {
    if (depth >= MAX_DEPTH) throw new TemplateError('blocks are nested too deeply', opener.offset);
    const { body, closer } = this.statements(depth + 1);
    if (!closer) throw new TemplateError(`${actionKeyword(opener)} has no end`, opener.offset);
    return { body, closer };
  }

  private untilEnd(opener: Action, depth: number): GoStatement[] {
    const { body, closer } = this.inside(opener, depth);
    if (actionKeyword(closer) !== 'end') throw new TemplateError('unexpected else', closer.offset);
    return body;
  }

  private statement(action: Action, depth: number): GoStatement {
    const keyword = actionKeyword(action);
    if (keyword === 'if' || keyword === 'with' || keyword === 'range') return this.control(keyword, action, 1, depth);
    if (keyword === 'break' || keyword === 'continue') return { kind: 'jump' };
    if (keyword === 'block') this.define(action, depth);
    const includes = keyword === 'template' || keyword === 'block';
    return { kind: 'action', expression: includes ? toIncludeCall(action) : parsePipeline(action, 0) };
  }

  private control(kind: GoControl['kind'], action: Action, from: number, depth: number): GoControl {
    const subject = parsePipeline(action, from);
    const { body, closer } = this.inside(action, depth);
    if (actionKeyword(closer) === 'end') return { kind, subject, body, otherwise: [] };
    const chained = actionKeyword(closer, 1);
    if (chained === undefined) return { kind, subject, body, otherwise: this.untilEnd(action, depth) };
    if (chained !== 'if' && chained !== 'with') throw new TemplateError('unexpected text after else', closer.offset);
    return { kind, subject, body, otherwise: [this.control(chained, closer, 2, depth + 1)] };
  }

  private define(action: Action, depth: number): void {
    const name = templateName(action);
    const body = this.untilEnd(action, depth);
    // As in Go, an empty definition does not replace an earlier one.
    const empty = body.every((statement) => statement.kind === 'text' && statement.text.trim() === '');
    if (!empty || !this.definitions.has(name)) this.definitions.set(name, body);
  }
}

function templateName(action: Action): string {
  const name = action.tokens[1]?.value;
  if (typeof name !== 'string') throw new TemplateError('a template needs a name in quotes', action.offset);
  return name;
}

function toIncludeCall(action: Action): GoExpression {
  const context: GoExpression = action.tokens.length > 2 ? parsePipeline(action, 2) : { kind: 'literal', value: null };
  return { kind: 'call', name: 'include', args: [{ kind: 'literal', value: templateName(action) }, context] };
}

/** Parses Go's text/template. Whether a function or a variable exists is not checked. */
export function parseGoTemplate(source: string): GoTemplate | { error: string } {
  try {
    return new TemplateParser(source).parseAll();
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    return { error: `line ${source.slice(0, error.offset).split('\n').length}: ${error.message}` };
  }
}
