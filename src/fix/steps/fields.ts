// Edits the fields of a Kubernetes object where they were typed: in a YAML file, a heredoc or an HCL object.
import type { FieldStep } from '../../findings/intent.ts';
import { startsWithPath, valueAt } from '../../value/access.ts';
import type { KeyPath, MapValue } from '../../value/value.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import type { KeyEditor } from './key-editor.ts';
import { countExistingSteps, findDestination } from './keys.ts';
import { addAttribute, findContainerAt } from './members.ts';
import { replaceValue } from './replace-value.ts';

const IDENTITY_PATHS: readonly KeyPath[] = [['kind'], ['metadata', 'name'], ['metadata', 'namespace']];

export function editField(draft: EditDraft, keyEditor: KeyEditor, step: FieldStep): void {
  const body = requireEditableBody(step);
  if (step.kind === 'replace-field') {
    const old = valueAt(body, step.path) ?? decline('the field is not set');
    return replaceValue(draft, { kind: 'replace-value', old, value: step.value });
  }
  if (step.kind === 'remove-field') return keyEditor.remove(body, step.path);
  if (valueAt(body, step.kind === 'move-field' ? step.to : step.path))
    decline('the object sets that field already, or may set it in a part that cannot be read');
  if (step.kind === 'move-field') return keyEditor.move(body, step.from, step.to);

  // In a typed resource `metadata` is a block, and a map such as `annotations` is one of its arguments.
  const [first, name, key, deeper] = step.path;
  const metadata = step.manifest.isConverted && first === 'metadata' && valueAt(body, [first])?.origin;
  if (metadata && countExistingSteps(body, step.path) === 1 && key !== undefined && !deeper && 'data' in step.value) {
    return addAttribute(draft, findContainerAt(draft, metadata), String(name), { data: { [key]: step.value.data } });
  }
  keyEditor.add(findDestination(draft.snapshot, body, step.path), step.value);
}

function requireEditableBody(step: FieldStep): MapValue {
  const { body, applyMethod, release } = step.manifest;
  const paths = step.kind === 'move-field' ? [step.from, step.to] : [step.path];
  const identity = applyMethod.recreatesOnApiVersionChange ? [...IDENTITY_PATHS, ['apiVersion']] : IDENTITY_PATHS;
  if (paths.some((path) => identity.some((fixed) => startsWithPath(fixed, path))))
    decline('the edit would delete the object and create it again');
  if (release?.chart?.source === 'local') decline("a chart's template makes the object, and templates are not edited");
  return body.kind === 'map' ? body : decline('the object is computed by an expression');
}
