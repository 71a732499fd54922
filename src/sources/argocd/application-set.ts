import { mergeMaps } from '../../helm/values/merge.ts';
import { toBoolean, unknown } from '../../value/access.ts';
import { listEntries, listItems } from '../../value/collections.ts';
import { fieldAt } from '../../value/fields.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import { renderFields } from '../gitops/template.ts';
import { Generators, MAX_GENERATED, type GeneratorContext } from './generators.ts';
import { overlay, renderWith } from './parameters.ts';

/** The Applications that a set generates, up to one more than `MAX_GENERATED`. Each has the set's own position. */
export function expandApplicationSet(
  set: ObjectDocument,
  context: Omit<GeneratorContext, 'isGoTemplate'>,
): ObjectDocument[] {
  const spec = fieldAt(set.body, 'spec');
  const template = fieldAt(spec, 'template');
  const { items, hidden } = listItems(fieldAt(spec, 'generators'));
  const isGoTemplate = toBoolean(fieldAt(spec, 'goTemplate')) === true;
  const generators = new Generators({ ...context, isGoTemplate });
  if (template?.kind !== 'map') return [{ ...set, kind: 'Application' }];

  return [...items, ...(hidden === undefined ? [] : [unknown(hidden)])]
    .flatMap((generator) => generators.run(generator).map((parameters) => ({ generator, parameters })))
    .slice(0, MAX_GENERATED + 1)
    .flatMap(({ generator, parameters }) => {
      const render = renderWith(parameters, isGoTemplate);
      const own = listEntries(generator)
        .items.map(({ value }) => fieldAt(value, 'template'))
        .find((each) => each?.kind === 'map');
      const rendered = renderFields(own ? overlay(template, own) : template, render);
      if (rendered.kind !== 'map') return [];
      const patch = fieldAt(spec, 'templatePatch');
      const body = patch ? applyPatch(rendered, render(patch)) : rendered;
      return { ...set, kind: 'Application', body, conditional: set.conditional || parameters.conditional };
    });
}

/** The lists of an Application have no merge keys, so a strategic merge replaces them as Helm's layering does. */
function applyPatch(body: MapValue, text: Value): MapValue {
  const decoded = decodeYaml(text, 'helm');
  const patch = 'value' in decoded ? decoded.value : unknown(decoded.error);
  return patch.kind === 'null' ? body : mergeMaps([body, patch].map((value) => ({ value, certain: true })));
}
