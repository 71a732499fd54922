// Values that parse, but not to the type that their place in the chart needs.
import type { Intent, Step } from '../../findings/intent.ts';
import { inQuotes } from '../../text/in-quotes.ts';
import { code } from '../../text/prose.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { outlineOf } from '../../value/outline.ts';
import type { Value } from '../../value/value.ts';
import { givenAt } from '../common/given.ts';
import { nounFor, retyped } from '../values/violations.ts';
import { formAt, isStringMap, placeOf, type Reading, type SetFault } from './entry.ts';

/** Kubernetes' lists of strings. Its other lists hold objects, which braces cannot write. */
const STRING_LISTS = /(?:args|command|accessModes|IPs|ipFamilies|SourceRanges)$/i;
const LITERAL = /^"[^"$]*"$/;
/** Kubernetes' lists whose items have a `value`, which is a string. */
const LISTS_WITH_VALUES = /(?:tolerations|envs?|envVars)$/i;
const PLAIN_ITEMS = /^[\w./:*@=-]+(?:,[\w./:*@=-]+)*$/;

export function shapeFault(reading: Reading): SetFault | undefined {
  const { install, parsed, path } = reading;
  const value = parsed.assignments[0]?.value;
  if (!value || value.kind === 'unknown' || value.kind === 'null') return undefined;
  const effective = valueAt(install.values.effective, path);
  const isOverridden = effective?.kind !== 'unknown' && outlineOf(effective) !== outlineOf(value);
  return isOverridden ? undefined : (notAString(reading, value) ?? notACollection(reading, value));
}

function faultAt(reading: Reading, value: Value): Pick<SetFault, 'path' | 'subject' | 'severity' | 'span'> {
  const { path, label, versions } = reading;
  const severity = value.assumed || !versions ? 'warning' : versions.severity;
  return { path, subject: `${label} type`, severity, span: placeOf(reading) };
}

function isValueOfItem(reading: Reading): boolean {
  const { path, versions } = reading;
  const list = path.slice(0, -2);
  const isValue =
    path.at(-1) === 'value' && typeof path.at(-2) === 'number' && LISTS_WITH_VALUES.test(String(list.at(-1)));
  // A template that reads the field by its name may quote it.
  return isValue && formAt(reading, list) === 'list' && !versions?.reader.keys.at(path);
}

function notAString(reading: Reading, value: Value): SetFault | undefined {
  const { install, path, label } = reading;
  const form = isValueOfItem(reading) ? 'typed-strings' : formAt(reading, path.slice(0, -1));
  const title = `${label} does not reach Kubernetes as a string`;
  if (form === 'bare-strings' && /^(?:true|false|-?\d+(?:\.\d+)?)$/.test(textOf(value) ?? '')) {
    const detail = `The chart prints it without quotes, and Kubernetes takes only strings there, so it refuses the object. Put quotes inside the value, as in ${code('"\\"true\\""')}.`;
    return { ...faultAt(reading, value), title, detail };
  }
  if (form !== 'typed-strings' || (value.kind !== 'bool' && value.kind !== 'number')) return undefined;
  const given = givenAt(install, path);
  const isOwn = given?.layer.kind === 'set' && given.layer.entry.span === reading.entry.span;
  return {
    ...faultAt(reading, value),
    title,
    detail: `Helm reads the value as ${nounFor(value.kind)}, and Kubernetes takes only strings there, so it refuses the object. Add ${code('type = "string"')}.`,
    intent: isOwn ? retyped(install, given, path, ['string']) : undefined,
  };
}

export function wantsList(reading: Reading): boolean {
  const form = formAt(reading, reading.path);
  return form === 'list' || (reading.versions?.reader.keys.at(reading.path)?.type === 'list' && form === 'collection');
}

function notACollection(reading: Reading, value: Value): SetFault | undefined {
  const { path, label, entry } = reading;
  const form = formAt(reading, path);
  // A template skips an empty value, and an unknown start may be a brace.
  const isText = value.kind === 'string' && value.value !== '';
  const wantsMap = form === 'map' || isStringMap(form);
  if (!form || !(isText || (wantsMap && value.kind === 'list'))) return undefined;
  const isList = wantsList(reading);
  const wanted = isList ? 'a list' : wantsMap ? 'a map' : 'a list or a map';
  const advice = isList ? `Write ${code('{a,b}')} or give each item an index` : 'Set its keys one by one';
  return {
    ...faultAt(reading, value),
    title: `${label} must be ${wanted}`,
    detail: `${code(entry.channel)} decodes neither JSON nor YAML, so the chart gets ${nounFor(value.kind)} and the apply will fail. ${advice}, or use ${code('values')}.`,
    intent: isList ? asList(reading) : undefined,
  };
}

/** Puts braces around the value, where the list is one of strings. */
export function asList(reading: Reading): Intent | undefined {
  const { install, entry, path, label, versions } = reading;
  const old = entry.value;
  const holdsObjects = (versions?.reader.keys.childrenOf([...path, 0]) ?? []).length > 0;
  const holdsStrings = formAt(reading, path) === 'collection' ? !holdsObjects : STRING_LISTS.test(String(path.at(-1)));
  if (old.kind !== 'string' || old.sensitive || !holdsStrings || !PLAIN_ITEMS.test(old.value)) return undefined;
  const written = install.declaredBy.module.writtenAt(entry.span, install.declaredBy.span);
  // Whoever replaces a default may write the braces, or leave it empty.
  if (old.assumed) return undefined;
  // The braces go where the value is used: a variable keeps its meaning for those who set it.
  const step: Step =
    written && !LITERAL.test(written)
      ? { kind: 'set-attribute', block: entry.span, name: 'value', value: { expression: `"{${inQuotes(written)}}"` } }
      : { kind: 'replace-value', old, value: { data: `{${old.value}}` } };
  return {
    title: 'Write it as a list',
    effect: `${label} takes effect, in place of the chart's default list.`,
    steps: [step],
  };
}
