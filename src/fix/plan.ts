import { isFieldStep, type FixStep, type FixStepOfKind } from '../findings/intent.ts';
import { isMounted } from '../snapshot/mounts.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import { spanKey } from '../text/span.ts';
import { groupBy } from '../util/group.ts';
import { decline } from './decline.ts';
import { EditDraft } from './draft.ts';
import { addValues } from './steps/add-value.ts';
import { addNestedBlock, appendBlocks, insertBlocks, replaceBlock, insertSuccessors } from './steps/blocks.ts';
import { addDependencies } from './steps/depends-on.ts';
import { editField } from './steps/fields.ts';
import { convertValue, renameReference, splitMember } from './steps/expressions.ts';
import { insertItems } from './steps/insert-items.ts';
import { addItems, replaceList } from './steps/lists.ts';
import { removeMember, renameMember, setAttribute } from './steps/members.ts';
import { convertNestings } from './steps/nestings/convert.ts';
import { replaceResource } from './steps/replace-resource.ts';
import { replaceValue } from './steps/replace-value.ts';
import { KeyEditor } from './steps/key-editor.ts';
import { copiesSecret } from './steps/secrets.ts';
import { removeSet, renameSet } from './steps/set-entries.ts';
import { replaceText } from './steps/text.ts';
import { mergeIntoParentMoves } from './steps/whole-parents.ts';

/**
 * The smallest edits that do all of the steps, in order of file and position. It declines when in any doubt.
 * The lines around them are not realigned yet, so that the edits of separate fixes can still be combined.
 */
export function draftEdits(steps: readonly FixStep[], snapshot: Snapshot): TextEdit[] {
  const draft = new EditDraft(snapshot);
  const keyEditor = new KeyEditor(draft);
  const ofKind = <Kind extends FixStep['kind']>(kind: Kind): FixStepOfKind<Kind>[] =>
    steps.filter((step): step is FixStepOfKind<Kind> => step.kind === kind);

  for (const step of steps) draftStep(draft, keyEditor, step);
  for (const [layer, moves] of groupBy(ofKind('move-value'), (move) => move.layer)) {
    if (layer.kind !== 'document') continue;
    for (const { from, to } of mergeIntoParentMoves(snapshot, moves)) keyEditor.move(layer.tree, from, to);
  }
  for (const [install, additions] of groupBy(ofKind('add-value'), (step) => step.install)) {
    addValues(draft, keyEditor, install, additions);
  }
  for (const [file, appended] of groupBy(ofKind('append-blocks'), (step) => step.file)) {
    appendBlocks(draft, file, appended);
  }
  for (const dependencies of groupBy(ofKind('add-dependency'), ({ block }) => spanKey(block)).values()) {
    addDependencies(draft, dependencies);
  }
  keyEditor.finish();
  for (const step of ofKind('insert-successors')) insertSuccessors(draft, step);

  const edits = draft.edits();
  if (edits.some(({ file }) => isMounted(file))) decline('the edit would be in a module from outside the repository');
  if (copiesSecret(ofKind('move-value'), edits)) decline('the edit would write out a sensitive value');
  return edits.length > 0 ? edits : decline('the edit would change nothing');
}

/** Drafts a step that does not depend on the fix's other steps. */
function draftStep(draft: EditDraft, keyEditor: KeyEditor, step: FixStep): void {
  if ('layer' in step && step.layer.injected) decline('a module from outside the repository sets the value');
  if (isFieldStep(step)) return editField(draft, keyEditor, step);
  switch (step.kind) {
    case 'move-value':
      return step.layer.kind === 'set' ? renameSet(draft, step.layer.entry, step.from, step.to) : undefined;
    case 'remove-value':
      return step.layer.kind === 'set'
        ? removeSet(draft, step.layer.entry, step.path)
        : keyEditor.remove(step.layer.tree, step.path);
    case 'replace-value':
      return replaceValue(draft, step);
    case 'replace-text':
      return replaceText(draft, step.old, step.start, step.end, step.text);
    case 'set-attribute':
      return setAttribute(draft, step);
    case 'convert-value':
      return convertValue(draft, step);
    case 'rename-reference':
      return renameReference(draft, step);
    case 'split-member':
      return splitMember(draft, step);
    case 'convert-nestings':
      return convertNestings(draft, step);
    case 'rename-member':
      return renameMember(draft, step);
    case 'remove-member':
      return removeMember(draft, step);
    case 'add-nested-block':
      return addNestedBlock(draft, step);
    case 'replace-block':
      return replaceBlock(draft, step);
    case 'replace-resource':
      return replaceResource(draft, step);
    case 'add-items':
      return addItems(draft, step);
    case 'replace-list':
      return replaceList(draft, step);
    case 'insert-items':
      return insertItems(draft, step);
    case 'insert-blocks':
      return insertBlocks(draft, step);
    case 'add-dependency':
    case 'add-value':
    case 'append-blocks':
    case 'insert-successors':
      return;
  }
}
