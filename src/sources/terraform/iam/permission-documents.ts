// Reads a permissions policy from `aws_iam_policy_document`, `jsonencode`, JSON text, a template or a known URL.
import { findPolicyAtUrl } from '../../../catalog/iam/facts.ts';
import type { PermissionStatement, Policy } from '../../../model/permissions.ts';
import type { Configuration, ResourceInstance } from '../../../terraform/types.ts';
import type { Span } from '../../../text/span.ts';
import { possibleValues, string, textOf, valueAt } from '../../../value/access.ts';
import { explainUnknown, listItems, unlessNull } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import { decodeYaml, isJson } from '../../../value/yaml.ts';
import { blockSettings, type Settings } from '../settings.ts';
import { ALLOW, MAX_DOCUMENTS, readJsonStatement, readStatementBlock, toValueList, UNREADABLE } from './policy.ts';

/** Where a policy is given, which stands in for the places that a computed one lacks. */
export type PolicyHolder = Pick<Policy, 'address' | 'at'>;

export const unreadPolicy = ({ address, at }: PolicyHolder, reason: string): Policy => ({
  address,
  at,
  author: 'repository',
  statements: [],
  unread: reason,
});

/** A statement that we know from our data, and that is typed nowhere in the repository. */
export const knownStatement = (
  actions: readonly string[],
  resources: readonly Value[],
  at: Span,
): PermissionStatement => ({
  at,
  effect: ALLOW,
  actions: actions.map((action) => string(action)),
  resources,
  principals: [],
  conditions: [],
});

/** A `statement` block, or an object of the same shape in a module's input. */
export const readPermissionBlock = (statement: Settings): PermissionStatement => ({
  ...readStatementBlock(statement),
  sid: statement.get('sid'),
  hasActionList: statement.get('actions')?.kind === 'list',
  resources: toValueList(statement.get('resources') ?? UNREADABLE),
});

function readJsonPermission(statement: Value, at: Span): PermissionStatement {
  const member = (name: string): Value | undefined => unlessNull(valueAt(statement, [name]));
  return {
    ...readJsonStatement(statement, at),
    sid: member('Sid'),
    hasActionList: member('Action')?.kind === 'list',
    resources: toValueList(member('Resource') ?? UNREADABLE),
    text: statement.kind === 'map' && statement.origin ? { form: 'json', span: statement.origin } : undefined,
  };
}

/** A comment above the object is as wrong as one inside it. Any other text may be a placeholder. */
const OPENS_OBJECT = /^(?:\s*(?:\/\/|#)[^\n]*\n)*\s*\{/;

function readJsonPolicy(text: Value, holder: PolicyHolder): Policy {
  const decoded = decodeYaml(text, 'json');
  if ('error' in decoded) {
    const isMalformed = text.kind === 'string' && OPENS_OBJECT.test(text.value) && !isJson(text.value);
    return { ...unreadPolicy(holder, decoded.error), isMalformed };
  }
  const listed = valueAt(decoded.value, ['Statement']);
  if (!listed) return unreadPolicy(holder, 'the policy has no `Statement`');
  const statements = toValueList(listed).map((statement) => readJsonPermission(statement, holder.at));
  return { ...holder, author: 'repository', statements, assumed: listed.assumed };
}

function readDownloadedPolicy(download: ResourceInstance): Policy {
  const holder = { address: download.address, at: download.header };
  const url = download.attribute('url');
  const published = findPolicyAtUrl(textOf(url) ?? '');
  if (!published) return unreadPolicy(holder, 'the policy is downloaded');
  const at = url?.origin ?? holder.at;
  const statements = published.statements.map(({ actions, resources }) =>
    knownStatement(
      actions,
      resources.map((resource) => string(resource)),
      at,
    ),
  );
  return { ...holder, at, author: 'project', statements, assumed: url?.assumed };
}

/** The provider drops a statement when a later document, or the document's own block, has one with the same `sid`. */
function dropOverridden(layers: readonly Policy[]): Policy[] {
  const taken = new Set<string>();
  const kept = layers.toReversed().map((policy) => {
    const statements = policy.statements.filter(({ sid }) => !taken.has(textOf(sid) ?? ''));
    for (const { sid, mayNotApply } of policy.mayNotApply ? [] : policy.statements) {
      const name = textOf(sid);
      if (name && !mayNotApply) taken.add(name);
    }
    return { ...policy, statements };
  });
  return kept.toReversed();
}

/** Reads the documents of one role, within one step budget. */
export class PolicyReader {
  readonly #configuration: Configuration;
  #documentsLeft = MAX_DOCUMENTS;

  constructor(configuration: Configuration) {
    this.#configuration = configuration;
  }

  /** One policy for each text that the document is put together from. */
  read(document: Value, holder: PolicyHolder): Policy[] {
    return possibleValues(document).flatMap((branch) =>
      this.#readBranch(branch, holder).map((policy) => ({
        ...policy,
        mayNotApply: policy.mayNotApply || branch.conditional,
      })),
    );
  }

  /** For an input such as `source_policy_documents`. One that is empty only by default gives an empty, assumed policy. */
  readList(documents: Value | undefined, holder: PolicyHolder): Policy[] {
    if (documents?.kind === 'string' || documents?.kind === 'partial') return this.read(documents, holder);
    if (documents?.kind === 'unknown' && !documents.candidates) return this.read(documents, holder);
    const { items, hidden, assumed } = listItems(documents);
    const rest: Policy = { ...holder, author: 'repository', statements: [], unread: hidden, assumed };
    return [...items.flatMap((item) => this.read(item, holder)), ...(hidden || assumed ? [rest] : [])];
  }

  #readBranch(document: Value, holder: PolicyHolder): Policy[] {
    if (document.kind === 'null' || textOf(document) === '') {
      return [{ ...holder, author: 'repository', statements: [], assumed: document.assumed }];
    }
    if (document.kind === 'string' || document.kind === 'partial') return [readJsonPolicy(document, holder)];
    const source = document.reference && this.#configuration.instanceAt(document.reference.address);
    if (source && 'type' in source && this.#documentsLeft-- > 0) {
      if (source.type === 'aws_iam_policy_document') return this.#readDataSource(source);
      if (source.type === 'http') return [readDownloadedPolicy(source)];
    }
    return [unreadPolicy(holder, explainUnknown(document))];
  }

  #readDataSource(document: ResourceInstance): Policy[] {
    const holder = { address: document.address, at: document.header };
    const settings = blockSettings(document);
    const { items, hidden, assumed } = settings.nested('statement');
    const repeated = new Set(document.blocks('statement').flatMap(({ dynamic, span }) => (dynamic ? span.start : [])));
    const statements = items.map((statement): PermissionStatement => {
      const span = statement.site?.kind === 'block' ? statement.site.span : undefined;
      const text = span && !repeated.has(span.start) ? ({ form: 'block', span } as const) : undefined;
      return { ...readPermissionBlock(statement), text };
    });
    // A `dynamic` block over a list that is empty by default stands for statements that only a caller would add.
    const isPlaceholder = ({ text, mayNotApply, actions }: PermissionStatement): boolean =>
      assumed && !text && mayNotApply === true && actions.every(({ kind }) => kind === 'unknown');
    const own = statements.filter((statement) => !isPlaceholder(statement));
    return dropOverridden([
      ...this.readList(settings.get('source_policy_documents') ?? settings.get('source_json'), holder),
      { ...holder, author: 'repository', statements: own, unread: hidden, assumed },
      ...this.readList(settings.get('override_policy_documents') ?? settings.get('override_json'), holder),
    ]);
  }
}
