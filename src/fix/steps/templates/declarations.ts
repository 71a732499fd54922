// Finds, without evaluating anything, the code that gives a template's variables their values.
import { posix } from 'node:path';
import type { Body, Expression } from '../../../hcl/ast.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import { memoize, memoizeWeak } from '../../../util/memoize.ts';
import { unlessDeclined } from '../../decline.ts';
import { requireHclDocument, type HclNode } from '../../syntax/hcl.ts';
import { isHcl, isModuleFile, loadSourceText } from '../../syntax/source.ts';

/** The syntax nodes of a Terraform file, if it has this word in it. */
function nodesIfMentions(snapshot: Snapshot, file: string, word: string): readonly HclNode[] {
  const read = isHcl(file) && isModuleFile(file) ? snapshot.readText(file) : undefined;
  if (!read || 'failure' in read || !read.text.includes(word)) return [];
  return unlessDeclined(() => requireHclDocument(loadSourceText(snapshot, read.path)).nodes) ?? [];
}

const findTopLevelBlocks = (snapshot: Snapshot, folder: string, type: string): NonNullable<HclNode['block']>[] =>
  snapshot
    .filesIn(folder)
    .flatMap((file) => nodesIfMentions(snapshot, file, type))
    .flatMap(({ block, parent }) => (!parent && block?.type.name === type ? [block] : []));

const declarations = memoizeWeak((snapshot: Snapshot) =>
  memoize((folder: string) => ({
    locals: findTopLevelBlocks(snapshot, folder, 'locals'),
    variables: findTopLevelBlocks(snapshot, folder, 'variable'),
  })),
);

export const findAttribute = ({ attributes }: Body, name: string): Expression | undefined =>
  attributes.find((attribute) => attribute.name.name === name)?.value;

/** Override files may define a local again, so there can be several. */
export const findLocals = (snapshot: Snapshot, folder: string, name: string): Expression[] =>
  declarations(snapshot)(folder).locals.flatMap(({ body }) => findAttribute(body, name) ?? []);

export const findVariable = (snapshot: Snapshot, folder: string, name: string): Body | undefined =>
  declarations(snapshot)(folder).variables.find(({ labels }) => labels[0]?.name === name)?.body;

export interface TemplateCall {
  /** The folder of the module that makes the call. */
  readonly folder: string;
  readonly path: Expression;
  readonly variables: Expression;
}

const templateCalls = memoizeWeak((snapshot: Snapshot): TemplateCall[] =>
  snapshot.paths().flatMap((file) =>
    nodesIfMentions(snapshot, file, 'templatefile').flatMap(({ expression }) => {
      const [path, variables] =
        expression?.kind === 'call' && expression.name === 'templatefile' ? expression.args : [];
      return path && variables ? [{ folder: posix.dirname(file), path, variables }] : [];
    }),
  ),
);

/** The calls of `templatefile` whose path may end in this file's name. */
export function findTemplateCalls(snapshot: Snapshot, file: string): TemplateCall[] {
  return templateCalls(snapshot).filter(({ path }) => {
    const last = path.kind === 'template' ? path.parts.at(-1) : undefined;
    return last?.kind !== 'text' || `/${file}`.endsWith(last.text.replace(/^.*\//, '/'));
  });
}
