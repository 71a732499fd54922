// The trust policies that registry modules write, as their sources build them from their inputs.
import type { Span } from '../../text/span.ts';
import { fromPlain, inheriting, string, textOf } from '../../value/access.ts';
import { joinPieces, piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { itemsOf, NOT_GIVEN, type Listing } from '../collections.ts';
import type { CreatedRole, Model } from '../model.ts';
import { inputsOf, placeOfInput } from '../modules/inputs.ts';
import { EKS, IAM, POD_IDENTITY } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { isOff } from '../part.ts';
import type { Settings } from '../settings.ts';
import { ALLOW, joinTrusts, oneOrMany, readTrust, UNSEEN, withDocuments, writtenStatement } from './policy.ts';
import type { Condition, Statement, Trust } from './types.ts';

export const SUBJECT_PREFIX = 'system:serviceaccount:';
export const WEB_IDENTITY = 'sts:AssumeRoleWithWebIdentity';
export const POD_SERVICE = 'pods.eks.amazonaws.com';

const EQUALS = string('StringEquals');
const SUBJECT_KEY = joinPieces([{ hole: UNSEEN }, { text: ':sub' }]);

/** The subject of a token, from `namespace:account` or from the two apart. */
export function subjectOf(...parts: readonly Value[]): Value {
  const pieces = parts.flatMap((part, at) => [{ text: at === 0 ? SUBJECT_PREFIX : ':' }, ...piecesOf(part)]);
  return inheriting(joinPieces(pieces, { origin: parts.at(-1)?.origin }), ...parts);
}

const subjectIs = (test: Value, values: readonly Value[], at: Span): Condition => ({
  at,
  test,
  key: SUBJECT_KEY,
  values,
});

const webIdentity = (conditions: readonly Condition[], at: Span): Statement => ({
  at,
  effect: ALLOW,
  actions: [string(WEB_IDENTITY)],
  principals: [{ type: string('Federated'), identifiers: [UNSEEN] }],
  conditions,
});

const podIdentity = (at: Span): Statement => ({
  at,
  effect: ALLOW,
  actions: [string('sts:AssumeRole'), string('sts:TagSession')],
  principals: [{ type: string('Service'), identifiers: [string(POD_SERVICE)] }],
  conditions: [],
});

const closed = (...statements: Statement[]): Trust => ({ statements, open: false, assumed: false });

const oneEach = <Item>({ items, hidden, assumed }: Listing<Item>, make: (item: Item) => Statement): Trust => ({
  statements: items.map(make),
  open: hidden !== undefined || (assumed && items.length === 0),
  assumed,
});

function forAccounts(accounts: Value | undefined, test: Value | undefined, at: Span): Statement {
  const subjects = oneOrMany(accounts).map((account) => subjectOf(account));
  return webIdentity([subjectIs(test ?? EQUALS, subjects, accounts?.origin ?? at)], at);
}

const furtherStatements = (inputs: Settings, input: string): Trust => oneEach(inputs.nested(input), writtenStatement);

function serviceAccountsRole(module: ModuleCall, inputs: Settings): Trust {
  const test = inputs.get('trust_condition_test') ?? inputs.get('assume_role_condition_test');
  const at = placeOfInput(module, 'oidc_providers');
  return oneEach(inputs.nested('oidc_providers'), (provider) =>
    forAccounts(provider.get('namespace_service_accounts'), test, at),
  );
}

function eksRole(module: ModuleCall, inputs: Settings): Trust {
  const at = placeOfInput(module, 'cluster_service_accounts');
  const test = inputs.get('assume_role_condition_test');
  return oneEach(itemsOf(inputs.get('cluster_service_accounts')), (accounts) => forAccounts(accounts, test, at));
}

/** Exact subjects and those with wildcards are two conditions of one statement: both must hold. */
function oidcRole(module: ModuleCall, inputs: Settings, exact: string, wild: string): Trust {
  const conditions = [exact, wild].flatMap((input) => {
    const values = oneOrMany(inputs.get(input));
    const test = input === exact ? EQUALS : string('StringLike');
    const condition = subjectIs(test, values, placeOfInput(module, input));
    return values.length > 0 ? { ...condition, conditional: values.every((value) => value.conditional) } : [];
  });
  // A further condition on the subject would be merged with these.
  const hasMore = inputs.get('provider_trust_policy_conditions') ?? inputs.get('trust_policy_conditions');
  return closed(webIdentity(hasMore ? [] : conditions, module.call.header));
}

function generalRole(module: ModuleCall, inputs: Settings): Trust {
  const oidc = isOff(inputs.get('enable_oidc') ?? fromPlain(false))
    ? closed()
    : oidcRole(module, inputs, 'oidc_subjects', 'oidc_wildcard_subjects');
  return joinTrusts([oidc, furtherStatements(inputs, 'trust_policy_permissions')]);
}

function karpenterRole(module: ModuleCall, inputs: Settings, model: Model): Trust {
  const { call } = module;
  const irsa = model.karpenterSupport().find(({ declaredBy }) => declaredBy === call)?.irsa;
  const at = placeOfInput(module, 'irsa_namespace_service_accounts');
  const hasPodIdentity = module.likely.some((facts) => facts.hasInput('create_iam_role'));
  const own = closed(
    ...(irsa ? [forAccounts(irsa.accounts, inputs.get('irsa_assume_role_condition_test'), at)] : []),
    ...(hasPodIdentity && !isOff(inputs.get('enable_pod_identity')) ? [podIdentity(call.header)] : []),
  );
  const sources = inputs.get('iam_role_source_assume_policy_documents');
  const overrides = inputs.get('iam_role_override_assume_policy_documents');
  return withDocuments(own, { sources, overrides }, (document) => readTrust(document, at, model.configuration));
}

type TrustReader = (module: ModuleCall, inputs: Settings, model: Model) => Trust;

const READERS = new Map<string, TrustReader>([
  [`${IAM}//modules/iam-role-for-service-accounts-eks`, serviceAccountsRole],
  [`${IAM}//modules/iam-role-for-service-accounts`, serviceAccountsRole],
  [`${IAM}//modules/iam-eks-role`, eksRole],
  [`${IAM}//modules/iam-role`, generalRole],
  [
    `${IAM}//modules/iam-assumable-role-with-oidc`,
    (module, inputs) => oidcRole(module, inputs, 'oidc_fully_qualified_subjects', 'oidc_subjects_with_wildcards'),
  ],
  [
    `${POD_IDENTITY}//`,
    ({ call }, inputs) =>
      joinTrusts([closed(podIdentity(call.header)), furtherStatements(inputs, 'trust_policy_statements')]),
  ],
  [`${EKS}//modules/karpenter`, karpenterRole],
]);

/** The IAM module's roles take these from 6.6. Source: terraform-aws-modules/terraform-aws-iam, pull request 643. */
const TRUST_DOCUMENTS = ['source_trust_policy_documents', 'override_trust_policy_documents'];

const ROLE_OUTPUTS = new Set(['arn', 'iam_role_arn', 'irsa_arn']);

/** Of the role whose ARN is this output of the module. */
export function moduleTrust(module: ModuleCall, output: string, model: Model): Trust | undefined {
  const isKnown = ROLE_OUTPUTS.has(output) && module.likely.some((facts) => facts.outputs().includes(output));
  const reader = isKnown ? READERS.get(`${module.package}//${module.subdirectory}`) : undefined;
  if (!reader || module.newerInputs.some((input) => !TRUST_DOCUMENTS.includes(input))) return undefined;
  const inputs = inputsOf(module);
  const [sources, overrides] = TRUST_DOCUMENTS.map((input) => inputs.get(input));
  const read = (document: Value): Trust => readTrust(document, module.call.header, model.configuration);
  return withDocuments(reader(module, inputs, model), { sources, overrides }, read);
}

/** Of the role that a module makes for its own release. */
export function createdTrust({ trusts }: CreatedRole, call: Settings): Trust {
  const statements = (trusts ?? []).map(({ namespace, serviceAccount }) => {
    // Cloud Posse's module takes a wildcard for either, and for one that is empty.
    const parts = [namespace, serviceAccount].map((part) => (textOf(part) === '' ? NOT_GIVEN : part));
    return webIdentity([subjectIs(string('StringLike'), [subjectOf(...parts)], call.at)], call.at);
  });
  const own = { statements, open: statements.length === 0, assumed: false };
  return joinTrusts([own, furtherStatements(call, 'trust_policy_statements')]);
}
