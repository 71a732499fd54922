import type { Body, Expression } from '../hcl/ast.ts';
import { parseFile } from '../hcl/parse.ts';
import { childExpressions } from '../hcl/walk.ts';
import { PRODUCT } from '../product.ts';
import { Lines } from '../text/lines.ts';
import type { Range } from '../text/span.ts';

export interface IgnoreComment extends Range {
  readonly rules: readonly string[];
  /** The line that the comment applies to, with the whole block, attribute or YAML key that starts there. */
  readonly scope: Range;
  /** Its file does not parse, so it is not known what the comment would cover. */
  readonly inBrokenFile: boolean;
}

const DIRECTIVE = `${PRODUCT}-ignore`;
// Every rule id has a hyphen. That is how the list of rules is told from a reason that follows a comma.
const DIRECTIVE_PATTERN = new RegExp(
  String.raw`(?:^|\s)(?:#+|//+|/\*+)\s*${DIRECTIVE}(?:\s*:\s*([\w-]+(?:\s*,\s*\w+-[\w-]+)*))?`,
);
const HCL_FILE = /\.(tf|tofu|tfvars|hcl)$/;
const COMMENT_LINE = /^\s*(#|\/\/|\/\*.*\*\/\s*$)/;
// Quoted scalars are matched only to be passed over.
const QUOTED_OR_COMMENT = /(?<=^|[\s[{,:])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')|(?<=^|\s)(?<comment>#|\/\/)/g;

export function findIgnoreComments(file: string, text: string): IgnoreComment[] {
  if (!text.includes(DIRECTIVE)) return [];
  const lines = new Lines(text);
  const parsed = HCL_FILE.test(file) ? parseFile(text) : undefined;
  const inYaml = (within: Range, inBrokenFile: boolean): IgnoreComment[] =>
    findDirectiveComments(lines, within).flatMap((comment) =>
      parseDirective(lines, comment, inBrokenFile, (line) => Math.min(endOfYamlEntry(lines, line), within.end)),
    );
  if (!parsed || 'error' in parsed) return inYaml({ start: 0, end: text.length }, parsed !== undefined);

  const { ends, heredocs } = outlineBody(parsed.result.body, lines);
  const inHcl = parsed.result.comments.flatMap((comment) =>
    parseDirective(lines, comment, false, (line) => ends.get(line) ?? 0),
  );
  // A heredoc's first line is still HCL.
  const bodies = heredocs.map(({ start, end }) => ({ start: text.indexOf('\n', start) + 1, end }));
  const all = [...bodies.flatMap((body) => inYaml(body, false)), ...inHcl];
  // A comment inside a heredoc's interpolation is found twice, as HCL and as YAML.
  return [...new Map(all.map((comment) => [comment.start, comment])).values()].toSorted((a, b) => a.start - b.start);
}

function parseDirective(
  lines: Lines,
  comment: Range,
  inBrokenFile: boolean,
  endOfWhatStartsOn: (line: number) => number,
): IgnoreComment[] {
  const match = DIRECTIVE_PATTERN.exec(lines.text.slice(comment.start, comment.end));
  if (!match) return [];
  let { line } = lines.positionAt(comment.start);
  const standsAlone = COMMENT_LINE.test(lines.lineText(line));
  if (standsAlone) line = lines.positionAt(comment.end).line + 1;
  while (COMMENT_LINE.test(lines.lineText(line))) line++;

  const { start, end } = lines.lineRange(line);
  const scope = { start, end: Math.max(end, endOfWhatStartsOn(line)) };
  const rules = match[1]?.split(',').map((rule) => rule.trim()) ?? [];
  return [{ start: comment.start, end: comment.end, rules, scope, inBrokenFile }];
}

/** For each line, how far the things that start on it reach; and the heredocs, which may hold YAML. */
function outlineBody(top: Body, lines: Lines): { ends: Map<number, number>; heredocs: Range[] } {
  const ends = new Map<number, number>();
  const heredocs: Range[] = [];
  const note = ({ start, end }: Range): void => {
    const { line } = lines.positionAt(start);
    ends.set(line, Math.max(ends.get(line) ?? 0, end));
  };

  const bodies = [top];
  const expressions: Expression[] = [];
  for (const body of bodies) {
    for (const block of body.blocks) {
      note(block);
      bodies.push(block.body);
    }
    for (const attribute of body.attributes) expressions.push(attribute.value);
  }
  for (const expression of expressions) {
    note(expression);
    if (expression.kind === 'template' && expression.style.endsWith('heredoc')) heredocs.push(expression);
    for (const child of childExpressions(expression)) expressions.push(child);
  }
  return { ends, heredocs };
}

/** Found line by line, because a template is not YAML until it is rendered. */
function findDirectiveComments(lines: Lines, within: Range): Range[] {
  const comments: Range[] = [];
  const last = lines.positionAt(within.end).line;
  for (let { line } = lines.positionAt(within.start); line <= last; line++) {
    const text = lines.lineText(line);
    if (!text.includes(DIRECTIVE)) continue;
    const opening = [...text.matchAll(QUOTED_OR_COMMENT)].find((match) => match.groups?.comment);
    const { start, end } = lines.lineRange(line);
    if (opening) comments.push({ start: start + opening.index, end });
  }
  return comments;
}

/** An entry goes on while lines are indented further. A key's list may stand at the key's own indentation. */
function endOfYamlEntry(lines: Lines, first: number): number {
  const indentWidth = (line: number): number => lines.lineText(line).search(/\S/);
  const isItem = (line: number): boolean => /^\s*-(\s|$)/.test(lines.lineText(line));
  const indent = indentWidth(first);
  if (indent < 0) return 0;
  let last = first;
  for (let line = first + 1; line <= lines.count; line++) {
    if (/^\s*($|#|\/\/|%\{)/.test(lines.lineText(line))) continue;
    const belongs = indentWidth(line) > indent || (indentWidth(line) === indent && isItem(line) && !isItem(first));
    if (!belongs) break;
    last = line;
  }
  return lines.lineRange(last).end;
}
