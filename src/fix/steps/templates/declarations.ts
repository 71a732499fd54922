// Finds, without evaluating anything, the code that gives a template's variables their values.
import { posix } from 'node:path';
import type { Body, Expression } from '../../../hcl/ast.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import { memoized, perObject } from '../../../text/once.ts';
import { unlessDeclined } from '../../decline.ts';
import { hclOf, type HclNode } from '../../syntax/hcl.ts';
import { isHcl, isModuleFile, sourceOf } from '../../syntax/source.ts';

/** The syntax nodes of a Terraform file, if it has this word in it. */
function nodesIfMentions(snapshot: Snapshot, file: string, word: string): readonly HclNode[] {
  const read = isHcl(file) && isModuleFile(file) ? snapshot.readText(file) : undefined;
  if (!read || 'failure' in read || !read.text.includes(word)) return [];
  return unlessDeclined(() => hclOf(sourceOf(snapshot, read.path)).nodes) ?? [];
}

const blocksIn = (snapshot: Snapshot, folder: string, type: string): NonNullable<HclNode['block']>[] =>
  snapshot
    .filesIn(folder)
    .flatMap((file) => nodesIfMentions(snapshot, file, type))
    .flatMap(({ block, parent }) => (!parent && block?.type.name === type ? [block] : []));

const declarations = perObject((snapshot: Snapshot) =>
  memoized((folder: string) => ({
    locals: blocksIn(snapshot, folder, 'locals'),
    variables: blocksIn(snapshot, folder, 'variable'),
  })),
);

export const attributeIn = ({ attributes }: Body, name: string): Expression | undefined =>
  attributes.find((attribute) => attribute.name.name === name)?.value;

/** Override files may define a local again, so there can be several. */
export const localsNamed = (snapshot: Snapshot, folder: string, name: string): Expression[] =>
  declarations(snapshot)(folder).locals.flatMap(({ body }) => attributeIn(body, name) ?? []);

export const variableNamed = (snapshot: Snapshot, folder: string, name: string): Body | undefined =>
  declarations(snapshot)(folder).variables.find(({ labels }) => labels[0]?.name === name)?.body;

export interface TemplateCall {
  /** That of the module which makes the call. */
  readonly folder: string;
  readonly path: Expression;
  readonly variables: Expression;
}

const templateCalls = perObject((snapshot: Snapshot): TemplateCall[] =>
  snapshot.paths().flatMap((file) =>
    nodesIfMentions(snapshot, file, 'templatefile').flatMap(({ expression }) => {
      const [path, variables] =
        expression?.kind === 'call' && expression.name === 'templatefile' ? expression.args : [];
      return path && variables ? [{ folder: posix.dirname(file), path, variables }] : [];
    }),
  ),
);

/** The calls of `templatefile` whose path may end in this file's name. */
export function callsThatMayRender(snapshot: Snapshot, file: string): TemplateCall[] {
  return templateCalls(snapshot).filter(({ path }) => {
    const last = path.kind === 'template' ? path.parts.at(-1) : undefined;
    return last?.kind !== 'text' || `/${file}`.endsWith(last.text.replace(/^.*\//, '/'));
  });
}
