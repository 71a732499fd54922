// What the load balancer controller refuses, or never looks at, among an object's annotations.
import { hasPlaceholder } from '../../analysis/schemas/patterns.ts';
import {
  ANNOTATION_FAMILIES,
  type AnnotationFamily,
  type AnnotationForm,
} from '../../catalog/load-balancer-annotations.ts';
import { code, formatList } from '../../text/prose.ts';
import { resembles } from '../../text/similar.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { isMap } from '../../value/plain.ts';
import type { MapEntry, Plain } from '../../value/value.ts';

export interface AnnotationFault {
  /** Whether the name or the value is wrong. */
  readonly part: 'key' | 'value';
  /** A sentence that says what is right. */
  readonly advice: string;
}

function parseJson(text: string): Plain | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isListener = (item: Plain): boolean =>
  isMap(item) && Object.entries(item).every(([name, port]) => /^HTTPS?$/.test(name) && Number.isInteger(port));

/** Undefined when the text has the form. */
function describeWantedForm(text: string, form: AnnotationForm): string | undefined {
  switch (form) {
    case 'integer':
      return /^[-+]?\d+$/.test(text) ? undefined : 'a whole number';
    case 'json':
      return parseJson(text) === undefined ? 'JSON' : undefined;
    case 'listeners': {
      const items = parseJson(text);
      const isSound = Array.isArray(items) && items.length > 0 && items.every(isListener);
      return isSound ? undefined : `JSON such as ${code('[{"HTTP":80},{"HTTPS":443}]')}`;
    }
    case 'pairs':
      return text.includes('=') ? undefined : `pairs such as ${code('a=1,b=2')}`;
    default:
      return form.includes(text) ? undefined : formatList(form.map(code), 'or');
  }
}

/** A name that resembles none of ours may be newer than our list. */
function findMeantName(name: string, { names, counterparts }: AnnotationFamily): string | undefined {
  return names.includes(name) ? undefined : (counterparts.get(name) ?? names.find((each) => resembles(name, each)));
}

/** `isGiven` tells whether the object has an annotation of that name. */
export function findAnnotationFault(
  { key, value }: MapEntry,
  isGiven: (name: string) => boolean,
): AnnotationFault | undefined {
  const family = ANNOTATION_FAMILIES.find(({ prefix }) => key.value.startsWith(prefix));
  if (!family) return undefined;
  const name = key.value.slice(family.prefix.length);
  const meant = findMeantName(name, family);
  if (meant !== undefined) {
    const rightKey = `${family.prefix}${meant}`;
    return isGiven(rightKey) ? undefined : { part: 'key', advice: `It reads ${code(rightKey)}.` };
  }
  const [, form] = family.forms.find(([pattern]) => pattern.test(name)) ?? [];
  const text = nonSensitiveText(value);
  // Quotes inside the value are for a template that prints it bare.
  if (!form || !text || hasPlaceholder(text) || /^["']/.test(text)) return undefined;
  const wanted = describeWantedForm(text, form);
  return wanted === undefined ? undefined : { part: 'value', advice: `It takes ${wanted}.` };
}
