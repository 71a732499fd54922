// The rules for names, labels and annotations, which the API server has in its code and not in any schema.
// Source: pkg/util/validation and pkg/api/validation in kubernetes/apimachinery.
import type { Schema } from '../../catalog/apis/format.ts';
import { code } from '../../text/prose.ts';
import { inheritMarks, valueAt } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import { toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { Located, SchemaFault } from './fault.ts';
import { hasPlaceholder } from './patterns.ts';

const TEXT: Schema = { type: 'string' };
const TEXT_MAP: Schema = { type: 'object', values: TEXT };
const OTHER_FIELDS = `creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation managedFields
  ownerReferences resourceVersion selfLink uid`.split(/\s+/);

/** A CRD does not describe `metadata`, which is the same for every kind. */
export const OBJECT_METADATA: Schema = {
  type: 'object',
  fields: {
    ...Object.fromEntries(OTHER_FIELDS.map((name) => [name, {}])),
    name: TEXT,
    generateName: TEXT,
    namespace: TEXT,
    labels: TEXT_MAP,
    annotations: TEXT_MAP,
    finalizers: { type: 'array', items: TEXT },
  },
};

interface NameFormat {
  readonly pattern: RegExp;
  readonly maxLength: number;
  readonly description: string;
}

const DNS_LABEL: NameFormat = {
  pattern: /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/,
  maxLength: 63,
  description: `lower-case letters, digits and ${code('-')}`,
};
const DNS_SUBDOMAIN: NameFormat = {
  pattern: /^[a-z\d](?:[a-z\d-]*[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?)*$/,
  maxLength: 253,
  description: `lower-case letters, digits, ${code('-')} and ${code('.')}`,
};
const LABEL_VALUE: NameFormat = {
  pattern: /^(?:[a-z\d](?:[\w.-]*[a-z\d])?)?$/i,
  maxLength: 63,
  description: `letters, digits, ${code('-')}, ${code('_')} and ${code('.')}`,
};

/** The names of all other kinds, custom ones included, are DNS subdomains. Null stands for almost any text. */
const NAME_FORMATS = new Map<string, NameFormat | null>([
  ['/Namespace', DNS_LABEL],
  ['/Service', DNS_LABEL],
  ['/Event', null],
  ['apiregistration.k8s.io/APIService', null],
  ['batch/CronJob', { ...DNS_SUBDOMAIN, maxLength: 52 }],
  ['certificates.k8s.io/CertificateSigningRequest', null],
  ['certificates.k8s.io/ClusterTrustBundle', null],
  ['networking.k8s.io/IPAddress', null],
  ['policy/PodDisruptionBudget', null],
  ['rbac.authorization.k8s.io/ClusterRole', null],
  ['rbac.authorization.k8s.io/ClusterRoleBinding', null],
  ['rbac.authorization.k8s.io/Role', null],
  ['rbac.authorization.k8s.io/RoleBinding', null],
  ['storage.k8s.io/CSIDriver', null],
]);

const fits = (text: string, { pattern, maxLength }: NameFormat): boolean =>
  text.length <= maxLength && pattern.test(text);

/** An unknown part is read as one letter, so a name is refused only for what its known parts hold. */
function checkFormat(located: Located, format: NameFormat): SchemaFault[] {
  const { value } = located;
  if (value.kind !== 'string' && value.kind !== 'partial') return [];
  const text = toPieces(value)
    .map((piece) => ('text' in piece ? piece.text : 'x'))
    .join('');
  if (text === '' || hasPlaceholder(text) || fits(text, format)) return [];
  // An empty default, as in `${var.prefix}-web`, leaves a separator at one end.
  if (value.assumed && fits(`x${text}x`, format)) return [];
  const requirement =
    text.length > format.maxLength
      ? `must have at most ${format.maxLength} characters`
      : `must consist of ${format.description}, and start and end with a letter or a digit`;
  return [{ ...located, kind: 'constraint', requirement }];
}

function isQualifiedName(text: string): boolean {
  const [name = '', prefix, ...others] = text.split('/').toReversed();
  return (
    others.length === 0 &&
    name !== '' &&
    fits(name, LABEL_VALUE) &&
    (prefix === undefined || fits(prefix, DNS_SUBDOMAIN))
  );
}

function listChildren({ path, value }: Located, name: string): Located[] {
  return listEntries(valueAt(value, [name])).items.map(({ key, value: child }) => ({
    path: [...path, name, key.value],
    value: child,
    key,
    keySpan: key.origin,
  }));
}

function checkKey(located: Located, text: string): SchemaFault[] {
  if (located.value.kind === 'null' || hasPlaceholder(text) || isQualifiedName(text)) return [];
  const requirement = `must have as its key a name of up to 63 ${LABEL_VALUE.description}, after an optional domain and ${code('/')}`;
  return [
    { ...located, value: inheritMarks(located.key ?? located.value, located.value), kind: 'constraint', requirement },
  ];
}

/** Checks the labels and annotations in the `metadata` of an object or of a pod template. */
export function checkLabels(metadata: Located): SchemaFault[] {
  return [
    ...listChildren(metadata, 'labels').flatMap((label) =>
      [...checkKey(label, label.key?.value ?? ''), ...checkFormat(label, LABEL_VALUE)].slice(0, 1),
    ),
    ...listChildren(metadata, 'annotations').flatMap((each) => checkKey(each, each.key?.value.toLowerCase() ?? '')),
  ];
}

export function checkName(body: Value, group: string, kind: string): SchemaFault[] {
  const listed = NAME_FORMATS.get(`${group}/${kind}`);
  const format = listed === undefined ? DNS_SUBDOMAIN : listed;
  const check = (field: string, expected: NameFormat | null): SchemaFault[] => {
    const path = ['metadata', field];
    const value = valueAt(body, path);
    return value && expected ? checkFormat({ path, value }, expected) : [];
  };
  return [...check('name', format), ...check('namespace', DNS_LABEL)];
}
