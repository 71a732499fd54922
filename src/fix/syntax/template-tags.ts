import type { Expression, ForClause, TemplatePart } from '../../hcl/ast.ts';
import { contains, type Range } from '../../text/span.ts';
import { restOfLine, startsLine } from './lines.ts';

/** What a template has besides text. */
export interface TemplateTag extends Range {
  /**
   * `scalar`: stands for part of one line. `lines`: may yield several, indented for the place where it is.
   * `open`, `else` and `close` are the tags of a directive, each on a line of its own.
   */
  readonly role: 'scalar' | 'lines' | 'open' | 'else' | 'close';
  readonly ownsLine: boolean;
  /** The interpolation or directive, for a tag that is a whole one. */
  readonly part?: TemplatePart;
  /** The `for` directives around it, outermost first. */
  readonly loops?: readonly ForClause[];
}

type Directive = Extract<TemplatePart, { kind: 'if' | 'for' }>;

const MAKES_LINES = /\b(?:indent|yamlencode|file|templatefile|templatestring)\s*\(|\\n|<<|^\$\{~|~\}$/;

/** In order. A directive that shares a line with text is one tag, from its start to its end. */
export function findTemplateTags(
  parts: readonly TemplatePart[],
  source: string,
  loops: readonly ForClause[] = [],
): TemplateTag[] {
  const ownsLine = ({ start, end }: Range): boolean =>
    startsLine(source, start) && restOfLine(source, end).trim() === '';
  const whole = (part: TemplatePart, isScalar: boolean): TemplateTag => {
    const alone = ownsLine(part);
    return {
      start: part.start,
      end: part.end,
      role: isScalar && !alone ? 'scalar' : 'lines',
      ownsLine: alone,
      part,
      loops,
    };
  };

  return parts.flatMap((part): TemplateTag[] => {
    if (part.kind === 'text') return [];
    const text = source.slice(part.start, part.end);
    if (part.kind === 'interpolation') return [whole(part, isJson(part.expression) || !MAKES_LINES.test(text))];
    const own = findDirectiveTags(part, source);
    if (!own.every(ownsLine)) return [whole(part, !text.includes('\n') && !MAKES_LINES.test(text))];
    const inner =
      part.kind === 'if'
        ? findTemplateTags([...part.yes, ...part.no], source, loops)
        : findTemplateTags(part.body, source, [...loops, part]);
    return [...own, ...inner].toSorted((a, b) => a.start - b.start);
  });
}

const isJson = (expression: Expression): boolean => expression.kind === 'call' && expression.name === 'jsonencode';

function findDirectiveTags(part: Directive, source: string): TemplateTag[] {
  const tag = (role: TemplateTag['role'], start: number, end: number): TemplateTag => ({
    role,
    start,
    end,
    ownsLine: true,
  });
  const head = part.kind === 'if' ? part.test : part.collection;
  const open = tag('open', part.start, source.indexOf('}', head.end) + 1);
  const close = tag('close', source.lastIndexOf('%{', part.end - 1), part.end);
  if (part.kind === 'for') return [open, close];
  const nested = [...part.yes, ...part.no].filter(({ kind }) => kind !== 'text');
  const otherwise = Array.from(source.slice(open.end, close.start).matchAll(/(?<!%)%\{~?\s*else\s*~?\}/g), (match) =>
    tag('else', open.end + match.index, open.end + match.index + match[0].length),
  );
  return [open, ...otherwise.filter((found) => !nested.some((inner) => contains(inner, found))), close];
}
