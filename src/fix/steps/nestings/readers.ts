// A single nested block is read as a list of one (`postrender[0].args`), and its attribute as an object
// (`postrender.args`). So a conversion also affects the code that names what was converted.
import { posix } from 'node:path';
import type { NestedSetting, FixStepOfKind } from '../../../findings/intent.ts';
import type { Expression } from '../../../hcl/ast.ts';
import { code } from '../../../text/prose.ts';
import { contains } from '../../../text/span.ts';
import { decline } from '../../decline.ts';
import type { EditDraft } from '../../draft.ts';
import { requireHclDocument, type HclNode } from '../../syntax/hcl.ts';
import { requireNodeAt } from '../../syntax/locate.ts';
import { isHcl, isModuleFile, loadSourceText } from '../../syntax/source.ts';
import type { EntryContainer } from '../../syntax/tree.ts';
import { findIgnoredPaths } from '../ignore-changes.ts';

type Conversion = FixStepOfKind<'convert-nestings'>;

const FIRST_ITEM = /^(?:\[\s*0\s*\]|\.0\b)/;

export function convertIgnoredPaths(draft: EditDraft, body: EntryContainer, { to, nestings }: Conversion): void {
  for (const { block: name, fields, unordered } of nestings) {
    for (const { end, rest } of findIgnoredPaths(body, name).filter((path) => path.rest !== '')) {
      const index = FIRST_ITEM.exec(rest)?.[0] ?? '';
      if (to === 'blocks' && unordered)
        decline(`${code('ignore_changes')} names one item of ${code(name)}, and ${code(name)} blocks have no index`);
      if (fields) continue;
      if (to === 'attributes') draft.replace(body.document, { start: end, end: end + index.length }, '');
      else if (index === '') draft.replace(body.document, { start: end, end }, '[0]');
    }
  }
}

/** Declines if an expression in the resource's module reads a converted setting in a way that only the old form allows. */
export function checkReferences({ snapshot }: EditDraft, { block, to, nestings }: Conversion): void {
  const resource = requireNodeAt(snapshot, block);
  const [type, label] = resource.block?.labels ?? [];
  if (!type || !label) return;
  const address = `${type.name}.${label.name}`;
  for (const file of snapshot.filesIn(posix.dirname(block.file)).filter((name) => isModuleFile(name) && isHcl(name))) {
    const read = snapshot.readText(file);
    if ('failure' in read) continue;
    if (!read.text.includes(address) && !(file === block.file && read.text.includes('self.'))) continue;
    for (const node of requireHclDocument(loadSourceText(snapshot, read.path)).nodes) {
      const { expression } = node;
      if (expression?.kind !== 'attribute') continue;
      const nesting = nestings.find(({ block: name, computed }) => name === expression.name.name && !computed);
      if (!nesting || !needsOldForm(node, nesting, to)) continue;
      const owner = dottedReferenceName(expression.target);
      const isOwn = owner === 'self' && file === block.file && contains(resource, node);
      if (isOwn || owner === address || owner === `data.${address}`)
        decline(
          `${code(file)} reads ${code(`${address}.${nesting.block}`)} in a way that the converted form does not allow`,
        );
    }
  }
}

function needsOldForm({ parent }: HclNode, { fields, unordered }: NestedSetting, to: Conversion['to']): boolean {
  const access = parent?.expression?.kind;
  if (fields) return to === 'blocks' && Boolean(unordered) && access === 'index';
  // A splat works on both a list and an object.
  return access !== 'splat' && access !== (to === 'blocks' ? 'index' : 'attribute');
}

/** `a.b` for `a.b[0]`. */
function dottedReferenceName(expression: Expression): string {
  if (expression.kind === 'index') return dottedReferenceName(expression.target);
  if (expression.kind === 'attribute') return `${dottedReferenceName(expression.target)}.${expression.name.name}`;
  return expression.kind === 'variable' ? expression.name : '';
}
