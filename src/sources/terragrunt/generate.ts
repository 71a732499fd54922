// The files that `generate` blocks write into a unit's module.
//
// Their text is evaluated, parsed as Terraform, and its ranges are moved back to where the text was typed. A part that is
// not known becomes a variable that has the unknown as its value. For example, `host = "${dependency.eks.outputs.endpoint}"`
// is parsed as `host = "${var.terragrunt_generated_0}"`, so the provider is still tied to that output.
import { posix } from 'node:path';
import type { Body } from '../../hcl/ast.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { readSourceFile, type SourceFile } from '../../terraform/source/files.ts';
import {
  parseHclCached,
  parseJsonConfigurationCached,
  parseJsonVariablesCached,
} from '../../terraform/source/parse-cache.ts';
import { isConfigurationFile, isVarFile } from '../../terraform/source/paths.ts';
import { relocateExpression } from '../../terraform/source/relocate.ts';
import { contains, isSpanWithin, type Range, type Span, spanIn } from '../../text/span.ts';
import { textOf, toBoolean } from '../../value/access.ts';
import { FlatText, toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { TerragruntConfig } from './config.ts';
import { blockLabel, blockValue, type FileBlock } from './file.ts';
import { listExpressions } from './syntax.ts';

export interface GeneratedFile {
  /** Its `path` is its name. It has no body if its text cannot be told. */
  readonly file: SourceFile;
  /** Whether it takes the place of a file of the module that has its name. */
  readonly overwrites: boolean;
  /** The variables that stand for the unknown parts of its text. */
  readonly variables: ReadonlyMap<string, Value>;
}

const VARIABLE = 'terragrunt_generated';

export function listGeneratedFiles(config: TerragruntConfig): GeneratedFile[] {
  const blocks = new Map(config.blocks('generate').map((block) => [blockLabel(block), block]));
  return [...blocks.values()].flatMap((block, at) => {
    // A file whose name is not known may be Terraform.
    const name = posix.normalize(textOf(blockValue(block, 'path')) ?? `${VARIABLE}_${at}.tf`);
    const isRead = !name.includes('/') && (isConfigurationFile(name) || isVarFile(name));
    if (!isRead || toBoolean(blockValue(block, 'disable'))) return [];
    const overwrites = textOf(blockValue(block, 'if_exists')) !== 'skip';
    return [{ ...readContents(block, name, `${VARIABLE}_${at}_`, config.unit.shared.snapshot), overwrites }];
  });
}

function readContents(
  block: FileBlock,
  name: string,
  prefix: string,
  snapshot: Snapshot,
): Omit<GeneratedFile, 'overwrites'> {
  const contents = blockValue(block, 'contents');
  const home = contents?.origin ?? spanIn(block.file.source.file, block.syntax);
  const json = name.endsWith('.json');
  const unread = { path: name, file: home.file, text: '', json };
  const variables = new Map<string, Value>();
  const mayBeDisabled = blockValue(block, 'disable')?.kind === 'unknown';
  if (mayBeDisabled || (contents?.kind !== 'string' && contents?.kind !== 'partial'))
    return { file: unread, variables };
  if (!json && textOf(contents) === snapshot.textOf(home.file)) {
    return { file: { ...readSourceFile(snapshot, home.file, 'configuration'), path: name }, variables };
  }

  const { text, holes } = spellOut(contents, prefix, (hole) => hole);
  const parseJson = isVarFile(name) ? parseJsonVariablesCached : parseJsonConfigurationCached;
  const parse = json ? parseJson : parseHclCached;
  const draft = parse(text);
  if ('error' in draft || (json && holes.length > 0)) return { file: unread, variables };

  const literalRanges = listLiteralRanges(draft.result);
  const final = spellOut(contents, prefix, (hole, at) =>
    literalRanges.some((range) => contains(range, holes[at] ?? range)) ? `\${${hole}}` : hole,
  );
  for (const hole of final.holes) variables.set(hole.name, hole.value);
  const parsed = parse(final.text + [...variables.keys()].map((each) => `\nvariable "${each}" {}\n`).join(''));
  if ('error' in parsed) return { file: unread, variables };
  return {
    file: { ...unread, body: relocateExpression(parsed.result, createRangeMap(final.placed, home)) },
    variables,
  };
}

interface Hole extends Range {
  readonly name: string;
  readonly value: Value;
}

/** The text with a reference to a variable in each hole. `placed` is that text with the origins of its known pieces. */
function spellOut(
  contents: Value,
  prefix: string,
  spell: (reference: string, position: number) => string,
): { text: string; holes: Hole[]; placed: FlatText } {
  const holes: Hole[] = [];
  let text = '';
  const pieces = toPieces(contents).map((piece) => {
    const name = `${prefix}${holes.length}`;
    const known = 'hole' in piece ? { text: spell(`var.${name}`, holes.length) } : piece;
    if ('hole' in piece)
      holes.push({ name, value: piece.hole, start: text.length, end: text.length + known.text.length });
    text += known.text;
    return known;
  });
  return { text, holes, placed: new FlatText({ kind: 'string', value: text, pieces, origin: contents.origin }) };
}

/** The ranges that are text within strings. */
const listLiteralRanges = (body: Body): Range[] =>
  listExpressions(body).flatMap((each) =>
    each.kind === 'template' ? each.parts.filter(({ kind }) => kind === 'text') : [],
  );

/** A range that was not typed within `home`, such as an interpolated value, points at all of `home`. */
const createRangeMap =
  (placed: FlatText, home: Span) =>
  ({ start, end }: Range): Range => {
    const origin = placed.originOfRange(start, end);
    return origin && isSpanWithin(origin, home) ? origin : home;
  };
