// An ApplicationSet's parameters, and its two template syntaxes.
import { code } from '../../text/prose.ts';
import { inheritMarks, unknown } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { renderTemplate, replaceMatches } from '../gitops/template.ts';

/** Finds `metadata.labels.a.b/c`, in which a dot may separate two keys or be part of one. */
export function findParameter(parameters: Value, name: string): Value | undefined {
  if (parameters.kind === 'unknown') return { ...parameters, reference: undefined, candidates: undefined };
  if (parameters.kind !== 'map') return undefined;
  const own = parameters.entries.get(name)?.value;
  if (own) return inheritMarks(own, { assumed: parameters.assumed, sensitive: parameters.sensitive });
  for (const [key, { value }] of parameters.entries) {
    const inner = name.startsWith(`${key}.`) && findParameter(value, name.slice(key.length + 1));
    if (inner) return inner;
  }
  return parameters.open ? describeMissing(name) : undefined;
}

const describeMissing = (name: string): Value => unknown(`the parameter ${code(name)} has no value in view`);

export const renderWith =
  (parameters: MapValue, isGoTemplate: boolean) =>
  (text: Value): Value =>
    isGoTemplate
      ? renderTemplate(text, { ...parameters, conditional: false })
      : replaceMatches(text, /\{\{([^{}]*)\}\}/g, ([, name = '']) => {
          const value = findParameter(parameters, name.trim());
          return value && value.kind !== 'map' && value.kind !== 'list' ? value : describeMissing(name.trim());
        });

/** Merges maps deeply. Unlike Helm's layering, a map that is known only in part hides nothing of the one below. */
export function overlay(lower: MapValue, upper: MapValue): MapValue {
  const entries = new Map(lower.entries);
  for (const [name, entry] of upper.entries) {
    const below = entries.get(name)?.value;
    const value = below?.kind === 'map' && entry.value.kind === 'map' ? overlay(below, entry.value) : entry.value;
    entries.set(name, { ...entry, value });
  }
  return inheritMarks({ ...lower, entries, open: lower.open || upper.open }, upper);
}
