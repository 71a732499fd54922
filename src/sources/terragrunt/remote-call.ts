// A unit whose module is outside the repository is evaluated as the root module that would call it:
//
//   variable "name" {}
//   module "unit" {
//     source  = "terraform-aws-modules/eks/aws"
//     version = "21.8.0"
//     name    = var.name
//   }
//
// The call then takes the same path as any other, and every range in it points at the Terragrunt text that it stands for.
import type { Attribute, Block, Expression, Name } from '../../hcl/ast.ts';
import type { SourceFile } from '../../terraform/source/files.ts';
import { contains, type Range, type Span } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { HOLE } from '../../value/strings.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { findExpressionsAround } from './syntax.ts';

export const CALL_LABEL = 'unit';

export interface RemoteCall {
  readonly source: string;
  readonly version?: string;
  /** The expression that gives the source. */
  readonly sourceSpan: Span;
  /** The text that stands for the whole call, and the name that stands for its header. */
  readonly span: Span;
  readonly header: Range;
  /** Where the key of each input is typed. */
  readonly inputs: ReadonlyMap<string, Span>;
}

type PlacedAttribute = Attribute & { readonly file: string };

const named = (name: string, { start, end }: Range): Name => ({ name, start, end });

const variableReference = (name: string, { start, end }: Range): Expression => ({
  kind: 'attribute',
  target: { kind: 'variable', name: 'var', start, end },
  name: { name, start, end },
  start,
  end,
});

function createBlock(
  type: string,
  label: string,
  range: Range,
  header: Range,
  attributes: readonly Attribute[],
): Block {
  const { start, end } = range;
  return {
    start,
    end,
    type: named(type, header),
    labels: [named(label, header)],
    body: { start, end, attributes, blocks: [] },
  };
}

function constantAttribute(name: string, text: string, span: Span): PlacedAttribute {
  const { start, end } = span;
  // No variable has this name, so a version that is partly known is unknown.
  const value: Expression =
    text.includes(HOLE) && name === 'version'
      ? variableReference(name, span)
      : { kind: 'template', style: 'quoted', parts: [{ kind: 'text', text, start, end }], start, end };
  return { ...span, name: named(name, span), value };
}

function inputAttribute(name: string, key: Span, snapshot: Snapshot): PlacedAttribute {
  const item = findExpressionsAround(snapshot, key)
    .flatMap((expression) => (expression.kind === 'object' ? expression.items : []))
    .find((each) => contains(each.key, key));
  const { start, end } = item ?? key;
  return { file: key.file, start, end, name: named(name, key), value: variableReference(name, item?.value ?? key) };
}

/** The files of that root. The arguments are typed in several files, so they are added to the call by override files. */
export function createCallFiles(call: RemoteCall, snapshot: Snapshot): SourceFile[] {
  const { span, header, sourceSpan } = call;
  const toFile = (path: string, file: string, blocks: Block[]): SourceFile => ({
    path,
    file,
    text: '',
    json: false,
    body: { start: 0, end: 0, attributes: [], blocks },
  });
  const attributes = [
    constantAttribute('source', call.source, sourceSpan),
    ...(call.version === undefined ? [] : [constantAttribute('version', call.version, sourceSpan)]),
    ...Array.from(call.inputs, ([name, key]) => inputAttribute(name, key, snapshot)),
  ];
  const variables = Array.from(call.inputs.keys(), (name) => createBlock('variable', name, header, header, []));
  return [
    toFile(span.file, span.file, [createBlock('module', CALL_LABEL, span, header, []), ...variables]),
    ...Array.from(
      groupBy(attributes, ({ file }) => file),
      ([file, inFile]) =>
        toFile(`${file}_override.tf`, file, [createBlock('module', CALL_LABEL, span, header, inFile)]),
    ),
  ];
}
