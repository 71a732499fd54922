// Values that parse, but not to the type that their place in the chart needs.
import type { Intent, FixStep } from '../../../findings/intent.ts';
import { toQuotedStringContent } from '../../../text/in-quotes.ts';
import { code } from '../../../text/prose.ts';
import { textOf, valueAt } from '../../../value/access.ts';
import { flatText } from '../../../value/matching.ts';
import { HOLE } from '../../../value/strings.ts';
import { valueSignature } from '../../../value/signature.ts';
import type { Value } from '../../../value/value.ts';
import { findValueSource } from '../../../analysis/installs/value-sources.ts';
import { describeType, proposeTypeConversion } from '../../values/violations.ts';
import { expectedFormAt, isStringMap, locateSetValue, type ParsedSetEntry, type SetFault } from './entry.ts';

/** Kubernetes' lists of strings. Its other lists hold objects, which braces cannot write. */
const STRING_LISTS = /(?:args|command|accessModes|IPs|ipFamilies|SourceRanges)$/i;
const LITERAL = /^"[^"$]*"$/;
/** Kubernetes' lists whose items have a `value`, which is a string. */
const LISTS_WITH_VALUES = /(?:tolerations|envs?|envVars)$/i;
const PLAIN_ITEMS = /^[\w./:*@=-]+(?:,[\w./:*@=-]+)*$/;

export function findTypeFault(setEntry: ParsedSetEntry): SetFault | undefined {
  const { install, parsed, path } = setEntry;
  const value = parsed.assignments[0]?.value;
  if (!value || value.kind === 'unknown' || value.kind === 'null') return undefined;
  const effective = valueAt(install.values.effective, path);
  const isOverridden = effective?.kind !== 'unknown' && valueSignature(effective) !== valueSignature(value);
  return isOverridden ? undefined : (checkStringExpected(setEntry, value) ?? checkCollectionExpected(setEntry, value));
}

function typeFaultFields(
  setEntry: ParsedSetEntry,
  value: Value,
): Pick<SetFault, 'path' | 'subject' | 'certain' | 'span'> {
  const { path, label, versions } = setEntry;
  const certain = !value.assumed && versions !== undefined && versions.certain;
  return { path, subject: `${label} type`, certain, span: locateSetValue(setEntry) };
}

function isValueOfItem(setEntry: ParsedSetEntry): boolean {
  const { path, versions } = setEntry;
  const list = path.slice(0, -2);
  const isValue =
    path.at(-1) === 'value' && typeof path.at(-2) === 'number' && LISTS_WITH_VALUES.test(String(list.at(-1)));
  // A template that reads the field by its name may quote it.
  return isValue && expectedFormAt(setEntry, list) === 'list' && !versions?.contract.keys.at(path);
}

function checkStringExpected(setEntry: ParsedSetEntry, value: Value): SetFault | undefined {
  const { install, path, label } = setEntry;
  const form = isValueOfItem(setEntry) ? 'typed-strings' : expectedFormAt(setEntry, path.slice(0, -1));
  const title = `${label} does not reach Kubernetes as a string`;
  if (form === 'bare-strings' && /^(?:true|false|-?\d+(?:\.\d+)?)$/.test(textOf(value) ?? '')) {
    const detail = `The chart prints it without quotes, and Kubernetes takes only strings there, so it refuses the object. Put quotes inside the value, as in ${code('"\\"true\\""')}.`;
    return { ...typeFaultFields(setEntry, value), title, detail };
  }
  if (form !== 'typed-strings' || (value.kind !== 'bool' && value.kind !== 'number')) return undefined;
  const given = findValueSource(install, path);
  const isOwn = given?.layer.kind === 'set' && given.layer.entry.span === setEntry.entry.span;
  return {
    ...typeFaultFields(setEntry, value),
    title,
    detail: `Helm reads the value as ${describeType(value.kind)}, and Kubernetes takes only strings there, so it refuses the object. Add ${code('type = "string"')}.`,
    intent: isOwn ? proposeTypeConversion(install, given, path, ['string']) : undefined,
  };
}

export function wantsList(setEntry: ParsedSetEntry): boolean {
  const form = expectedFormAt(setEntry, setEntry.path);
  return (
    form === 'list' || (setEntry.versions?.contract.keys.at(setEntry.path)?.type === 'list' && form === 'collection')
  );
}

function checkCollectionExpected(setEntry: ParsedSetEntry, value: Value): SetFault | undefined {
  const { path, label, entry } = setEntry;
  const form = expectedFormAt(setEntry, path);
  // A template skips an empty value, and an unknown start may be a brace.
  const isText =
    (value.kind === 'string' || value.kind === 'partial') && !['', HOLE].includes(flatText(value).charAt(0));
  const wantsMap = form === 'map' || isStringMap(form);
  if (!form || !(isText || (wantsMap && value.kind === 'list'))) return undefined;
  const isList = wantsList(setEntry);
  const wanted = isList ? 'a list' : wantsMap ? 'a map' : 'a list or a map';
  const advice = isList ? `Write ${code('{a,b}')} or give each item an index` : 'Set its keys one by one';
  return {
    ...typeFaultFields(setEntry, value),
    title: `${label} must be ${wanted}`,
    detail: `${code(entry.channel)} decodes neither JSON nor YAML, so the chart gets ${describeType(isText ? 'string' : value.kind)} and the apply will fail. ${advice}, or use ${code('values')}.`,
    intent: isList ? proposeListSyntax(setEntry) : undefined,
  };
}

/** Puts braces around the value, where the list is one of strings. */
export function proposeListSyntax(setEntry: ParsedSetEntry): Intent | undefined {
  const { install, entry, path, label, versions } = setEntry;
  const old = entry.value;
  const holdsObjects = (versions?.contract.keys.listChildren([...path, 0]) ?? []).length > 0;
  const holdsStrings =
    expectedFormAt(setEntry, path) === 'collection' ? !holdsObjects : STRING_LISTS.test(String(path.at(-1)));
  if (old.kind !== 'string' || old.sensitive || !holdsStrings || !PLAIN_ITEMS.test(old.value)) return undefined;
  const written = install.sourceTextOfSet?.(entry);
  // Whoever replaces a default may write the braces, or leave it empty.
  if (old.assumed) return undefined;
  // The braces go where the value is used: a variable keeps its meaning for those who set it.
  const step: FixStep =
    written && !LITERAL.test(written)
      ? {
          kind: 'set-attribute',
          block: entry.span,
          name: 'value',
          value: { expression: `"{${toQuotedStringContent(written)}}"` },
        }
      : { kind: 'replace-value', old, value: { data: `{${old.value}}` } };
  return {
    title: 'Write it as a list',
    effect: `${label} takes effect, in place of the chart's default list.`,
    steps: [step],
  };
}
