// An object on its way through a build, and the ways in which a kustomization selects it.
import { mapFromEntries, string, textOf, unknown } from '../../value/access.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import { withMember } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import type { ObjectDocument } from '../gitops/documents.ts';

interface ObjectId {
  readonly name?: string;
  readonly namespace?: string;
}

export interface Resource extends ObjectDocument {
  /** What it was called before a prefix, a suffix or a namespace was applied. Patches may use any of these. */
  readonly formerIds?: readonly ObjectId[];
  /** A generator made it, and Kustomize will end its name with a hash of its content. */
  readonly needsHash?: boolean;
}

const readId = (body: Value): ObjectId => ({
  name: textAt(body, 'metadata', 'name'),
  namespace: textAt(body, 'metadata', 'namespace'),
});

export const listIds = ({ body, formerIds = [] }: Resource): ObjectId[] => [...formerIds, readId(body)];

export const withIdField = (resource: Resource, field: keyof ObjectId, value: Value): Resource => ({
  ...resource,
  formerIds: listIds(resource),
  body: withMember(resource.body, ['metadata', field], value),
});

/** Whether the resource has, or had, the kind, the name and the namespace that this object gives. */
export function hasIdOf(resource: Resource, object: Value): boolean {
  const { name, namespace } = readId(object);
  return (
    resource.kind === textAt(object, 'kind') &&
    listIds(resource).some((id) => id.name === name && (id.namespace || 'default') === (namespace || 'default'))
  );
}

/** Keeps only the kind and the name, for an object that something which we cannot follow may have changed. */
export function makeUnknown(resource: Resource, reason: string): Resource {
  const hide = (map: Value, kept: readonly string[]): MapValue => {
    const entries = Array.from(map.kind === 'map' ? map.entries.values() : [], ({ key, value }) => {
      if (key.value === 'metadata') return { key, value: hide(value, ['name', 'namespace']) };
      return { key, value: kept.includes(key.value) ? value : unknown(reason, { origin: value.origin }) };
    });
    return { ...mapFromEntries(entries, { origin: map.origin }), open: true };
  };
  return { ...resource, conditional: true, body: hide(resource.body, ['apiVersion', 'kind']) };
}

/** Undefined when it cannot be told. */
type Match = boolean | undefined;

const matchesAll = (matches: readonly Match[]): Match =>
  matches.includes(false) ? false : matches.includes(undefined) ? undefined : true;

/** Whether a patch's `target`, or a replacement's `select`, picks the resource. */
export function matchesSelector(resource: Resource, selector: Value): Match {
  const [version, group = ''] = (textAt(resource.body, 'apiVersion') ?? '').split('/').toReversed();
  const ids = listIds(resource);
  const originalAndCurrent = [ids[0], ids.at(-1)];
  const matchesField = (field: string, texts: readonly (string | undefined)[]): Match => {
    const pattern = fieldAt(selector, field);
    return pattern ? matchesPattern(textOf(pattern), texts) : true;
  };
  return matchesAll([
    matchesField('kind', [resource.kind]),
    matchesField('group', [group]),
    matchesField('version', [version]),
    matchesField(
      'name',
      originalAndCurrent.map((id) => id?.name),
    ),
    matchesField(
      'namespace',
      originalAndCurrent.map((id) => id?.namespace ?? 'default'),
    ),
    matchesLabels(fieldAt(selector, 'labelSelector'), fieldAt(resource.body, 'metadata', 'labels')),
    matchesLabels(fieldAt(selector, 'annotationSelector'), fieldAt(resource.body, 'metadata', 'annotations')),
  ]);
}

/** Names, alternatives and at most three repetitions of one character. Other patterns could take very long to match. */
const isSafePattern = (pattern: string): boolean =>
  pattern.length < 500 && !/\)[*+?{]|\{|\(\?/.test(pattern) && pattern.split(/[*+?(]/).length <= 5;

function matchesPattern(pattern: string | undefined, texts: readonly (string | undefined)[]): Match {
  if (pattern === '' || (pattern !== undefined && texts.includes(pattern))) return true;
  if (pattern === undefined || !isSafePattern(pattern)) return undefined;
  try {
    const expression = new RegExp(`^(?:${pattern})$`);
    if (texts.some((text) => text !== undefined && expression.test(text.slice(0, 253)))) return true;
  } catch {
    return undefined;
  }
  return texts.includes(undefined) ? undefined : false;
}

const REQUIREMENT = /^(!?)([\w./-]+)(?: *(==?|!=) *([\w./-]*)| +(in|notin) *\(([^()]*)\))?$/;

function matchesLabels(selector: Value | undefined, labels: Value | undefined): Match {
  const text = textOf(selector ?? string(''));
  if (text === undefined) return undefined;
  if (text.trim() === '') return true;
  return matchesAll(
    text.split(/,(?![^(]*\))/).map((requirement) => {
      const [, not, key, operator, single, setOperator, set] = REQUIREMENT.exec(requirement.trim()) ?? [];
      const label = key === undefined ? undefined : fieldAt(labels, key);
      const value = textOf(label);
      if (key === undefined || (label && value === undefined)) return undefined;
      const allowed = (single ?? set)?.split(',').map((each) => each.trim());
      const isMet = value !== undefined && (allowed?.includes(value) ?? true);
      return isMet !== (not === '!' || operator === '!=' || setOperator === 'notin');
    }),
  );
}
