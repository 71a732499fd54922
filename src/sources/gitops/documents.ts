// The Kubernetes objects in a YAML file, as values that know where they were typed.
import { readApiGroup } from '../../model/objects.ts';
import type { TextFile } from '../../snapshot/snapshot.ts';
import type { Span } from '../../text/span.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { textOf, unknown, valueAt } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { measureValue } from '../../value/size.ts';
import { fileToValue, FlatText, joinPieces } from '../../value/strings.ts';
import { mapLeaves, withMember } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { splitYamlDocuments } from '../../value/yaml-stream.ts';
import { decodeYaml } from '../../value/yaml.ts';

/** Ordinary YAML has a value for every ten characters. Without this, each short document could expand to 500,000. */
const MAX_VALUES_PER_CHARACTER = 10;

/** One Kubernetes object. A build replaces `body` and keeps the rest. */
export interface ObjectDocument {
  readonly kind: string;
  readonly body: MapValue;
  /** The document's text, from its first key. */
  readonly span: Span;
  /** Where to report what concerns all of it: its `kind`. */
  readonly at: Span;
  /** Something that cannot be read may remove it. */
  readonly conditional?: boolean;
}

/** Text that may hold or change objects and cannot be read. `what` is a noun phrase, and `reason` follows "because". */
export interface UnreadText {
  readonly span: Span;
  readonly what: string;
  readonly reason: string;
  /** Set if it is a file that a kustomization lists and that does not exist. */
  readonly missingFile?: string;
  /** Set if it is a `path` in this repository that does not exist. */
  readonly missingFolder?: Value;
}

export interface DocumentList {
  readonly documents: readonly ObjectDocument[];
  readonly unread: readonly UnreadText[];
}

/** Whether it is of this kind, in any version of this API group. The core group is the empty string. */
export function isKind(document: ObjectDocument, group: string, ...kinds: string[]): boolean {
  const apiVersion = kinds.includes(document.kind) ? fieldAt(document.body, 'apiVersion') : undefined;
  return apiVersion !== undefined && readApiGroup({ apiVersion }) === group;
}

export const parseObjectFile = memoizeWeak((file: TextFile): DocumentList => parseObjects(fileToValue(file)));

/** A document without a `kind` is left out. One that does not parse is listed as unread, and is never an error. */
export function parseObjects(text: Value): DocumentList {
  const documents: ObjectDocument[] = [];
  const unread: UnreadText[] = [];
  for (const source of splitYamlDocuments(text)) {
    const flat = new FlatText(source);
    const span = flat.originOfRange(Math.max(flat.text.search(/^[^\s#]/m), 0), flat.text.trimEnd().length);
    if (!span) continue;
    const decoded = decodeYaml(withoutCrdSchemas(source, flat), 'helm');
    if ('error' in decoded) {
      unread.push({ span, what: 'this YAML document', reason: `it cannot be parsed: ${decoded.error}` });
      continue;
    }
    if (flat.text.includes('*') && measureValue(decoded.value).items > MAX_VALUES_PER_CHARACTER * flat.text.length) {
      const reason = `its aliases expand past the limit of ${MAX_VALUES_PER_CHARACTER} values for each character`;
      unread.push({ span, what: 'this YAML document', reason });
      continue;
    }
    const whole = hideUnreadableValues(decoded.value, flat.text);
    for (const body of textAt(whole, 'kind') === 'List' ? itemsAt(whole, 'items') : [whole]) {
      const kind = valueAt(body, ['kind']);
      if (body.kind === 'map' && kind?.kind === 'string') {
        documents.push({ kind: kind.value, body: markSecretData(body), span, at: kind.origin ?? span });
      }
    }
  }
  return { documents, unread };
}

const CRD_SCHEMA = /^( +)openAPIV3Schema:(?=\r?\n)((?:\r?\n(?:\1 .*| *(?=\r?\n)))+)/dgm;

/** A CRD's schema takes most of the time to parse a bundle, so it is skipped and counts as unknown. */
function withoutCrdSchemas(source: Value, flat: FlatText): Value {
  if (!/^kind: *CustomResourceDefinition/m.test(flat.text)) return source;
  let start = 0;
  const pieces = [...flat.text.matchAll(CRD_SCHEMA)].flatMap(({ indices }) => {
    const [from = 0, to = 0] = indices?.[2] ?? [];
    const before = flat.piecesIn(start, from);
    start = to;
    return [...before, { text: ' ' }, { hole: unknown('the schema of a CRD is not read') }];
  });
  return joinPieces([...pieces, ...flat.piecesIn(start, flat.text.length)], { origin: source.origin });
}

/** Makes unknown what SOPS has encrypted, and an unquoted `{{ x }}`, which YAML reads as a map whose key is a map. */
export function hideUnreadableValues(value: Value, text: string): Value {
  if (!text.includes('ENC[') && !text.includes('{{')) return value;
  const isTemplate = (part: Value): boolean =>
    part.kind === 'map' && !!part.unkeyed?.some(({ key }) => key.kind === 'map');
  const hidden = mapLeaves(
    value,
    (leaf) => {
      if (isTemplate(leaf)) return unknown('it is a template', { origin: leaf.origin });
      return textOf(leaf)?.startsWith('ENC[') ? unknown('it is encrypted', { origin: leaf.origin }) : leaf;
    },
    isTemplate,
  );
  return hidden.kind === 'map' && valueAt(hidden, ['sops', 'mac']) ? withMember(hidden, ['sops'], undefined) : hidden;
}

export const SECRET_FIELDS = ['data', 'stringData'];

export function markSecretData(body: MapValue): MapValue {
  if (textAt(body, 'kind') !== 'Secret') return body;
  return SECRET_FIELDS.reduce((marked, field) => {
    const data = fieldAt(body, field);
    return data
      ? withMember(
          marked,
          [field],
          mapLeaves(data, (leaf) => ({ ...leaf, sensitive: true })),
        )
      : marked;
  }, body);
}
