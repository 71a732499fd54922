// The trust policies that registry modules write, as their sources build them from their inputs.
import type { Span } from '../../../text/span.ts';
import { fromPlain, string, textOf } from '../../../value/access.ts';
import { joinPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { listItems, NOT_GIVEN, type Listing } from '../../../value/collections.ts';
import type { CreatedRole } from '../../../model/install.ts';
import { readModuleInputs, locateInput } from '../modules/inputs.ts';
import { EKS_MODULE, IAM_MODULE, POD_IDENTITY_MODULE } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { isCertainlyOff } from '../../../model/declaration.ts';
import type { Settings } from '../settings.ts';
import {
  ALLOW,
  mergeTrustPolicies,
  toValueList,
  readTrustPolicy,
  UNREADABLE,
  mergePolicyDocuments,
  readStatementBlock,
} from './policy.ts';
import {
  type PolicyCondition,
  type PolicyStatement,
  type TrustPolicy,
  buildTokenSubject,
  WEB_IDENTITY_ACTION,
  POD_IDENTITY_PRINCIPAL,
} from '../../../model/identity.ts';
import { type TerraformModel, terraformBlock } from '../model.ts';

const EQUALS = string('StringEquals');
const SUBJECT_KEY = joinPieces([{ hole: UNREADABLE }, { text: ':sub' }]);

const subjectCondition = (test: Value, values: readonly Value[], at: Span): PolicyCondition => ({
  at,
  test,
  key: SUBJECT_KEY,
  values,
});

const webIdentityStatement = (conditions: readonly PolicyCondition[], at: Span): PolicyStatement => ({
  at,
  effect: ALLOW,
  actions: [string(WEB_IDENTITY_ACTION)],
  principals: [{ type: string('Federated'), identifiers: [UNREADABLE] }],
  conditions,
});

const podIdentityStatement = (at: Span): PolicyStatement => ({
  at,
  effect: ALLOW,
  actions: [string('sts:AssumeRole'), string('sts:TagSession')],
  principals: [{ type: string('Service'), identifiers: [string(POD_IDENTITY_PRINCIPAL)] }],
  conditions: [],
});

const completeTrustPolicy = (...statements: PolicyStatement[]): TrustPolicy => ({
  statements,
  open: false,
  assumed: false,
});

const trustPolicyFromItems = <Item>(
  { items, hidden, assumed }: Listing<Item>,
  make: (item: Item) => PolicyStatement,
): TrustPolicy => ({
  statements: items.map(make),
  open: hidden !== undefined || (assumed && items.length === 0),
  assumed,
});

function statementForAccounts(accounts: Value | undefined, test: Value | undefined, at: Span): PolicyStatement {
  const subjects = toValueList(accounts).map((account) => buildTokenSubject(account));
  return webIdentityStatement([subjectCondition(test ?? EQUALS, subjects, accounts?.origin ?? at)], at);
}

const readExtraStatements = (inputs: Settings, input: string): TrustPolicy =>
  trustPolicyFromItems(inputs.nested(input), readStatementBlock);

function readServiceAccountsRoleTrust(module: ModuleCall, inputs: Settings): TrustPolicy {
  const test = inputs.get('trust_condition_test') ?? inputs.get('assume_role_condition_test');
  const at = locateInput(module, 'oidc_providers');
  return trustPolicyFromItems(inputs.nested('oidc_providers'), (provider) =>
    statementForAccounts(provider.get('namespace_service_accounts'), test, at),
  );
}

function readEksRoleTrust(module: ModuleCall, inputs: Settings): TrustPolicy {
  const at = locateInput(module, 'cluster_service_accounts');
  const test = inputs.get('assume_role_condition_test');
  return trustPolicyFromItems(listItems(inputs.get('cluster_service_accounts')), (accounts) =>
    statementForAccounts(accounts, test, at),
  );
}

/** Exact subjects and those with wildcards are two conditions of one statement: both must hold. */
function readOidcRoleTrust(module: ModuleCall, inputs: Settings, exact: string, wild: string): TrustPolicy {
  const conditions = [exact, wild].flatMap((input) => {
    const values = toValueList(inputs.get(input));
    const test = input === exact ? EQUALS : string('StringLike');
    const condition = subjectCondition(test, values, locateInput(module, input));
    return values.length > 0 ? { ...condition, conditional: values.every((value) => value.conditional) } : [];
  });
  // A further condition on the subject would be merged with these.
  const hasMore = inputs.get('provider_trust_policy_conditions') ?? inputs.get('trust_policy_conditions');
  return completeTrustPolicy(webIdentityStatement(hasMore ? [] : conditions, module.call.header));
}

function readGeneralRoleTrust(module: ModuleCall, inputs: Settings): TrustPolicy {
  const oidc = isCertainlyOff(inputs.get('enable_oidc') ?? fromPlain(false))
    ? completeTrustPolicy()
    : readOidcRoleTrust(module, inputs, 'oidc_subjects', 'oidc_wildcard_subjects');
  return mergeTrustPolicies([oidc, readExtraStatements(inputs, 'trust_policy_permissions')]);
}

function readKarpenterRoleTrust(module: ModuleCall, inputs: Settings, model: TerraformModel): TrustPolicy {
  const { call } = module;
  const irsa = model.karpenterSupport().find((support) => terraformBlock(support) === call)?.irsa;
  const at = locateInput(module, 'irsa_namespace_service_accounts');
  const hasPodIdentity = module.likely.some((facts) => facts.hasInput('create_iam_role'));
  const own = completeTrustPolicy(
    ...(irsa ? [statementForAccounts(irsa.accounts, inputs.get('irsa_assume_role_condition_test'), at)] : []),
    ...(hasPodIdentity && !isCertainlyOff(inputs.get('enable_pod_identity'))
      ? [podIdentityStatement(call.header)]
      : []),
  );
  const sources = inputs.get('iam_role_source_assume_policy_documents');
  const overrides = inputs.get('iam_role_override_assume_policy_documents');
  return mergePolicyDocuments(own, { sources, overrides }, (document) =>
    readTrustPolicy(document, at, model.configuration),
  );
}

type TrustReader = (module: ModuleCall, inputs: Settings, model: TerraformModel) => TrustPolicy;

const TRUST_READERS = new Map<string, TrustReader>([
  [`${IAM_MODULE}//modules/iam-role-for-service-accounts-eks`, readServiceAccountsRoleTrust],
  [`${IAM_MODULE}//modules/iam-role-for-service-accounts`, readServiceAccountsRoleTrust],
  [`${IAM_MODULE}//modules/iam-eks-role`, readEksRoleTrust],
  [`${IAM_MODULE}//modules/iam-role`, readGeneralRoleTrust],
  [
    `${IAM_MODULE}//modules/iam-assumable-role-with-oidc`,
    (module, inputs) =>
      readOidcRoleTrust(module, inputs, 'oidc_fully_qualified_subjects', 'oidc_subjects_with_wildcards'),
  ],
  [
    `${POD_IDENTITY_MODULE}//`,
    ({ call }, inputs) =>
      mergeTrustPolicies([
        completeTrustPolicy(podIdentityStatement(call.header)),
        readExtraStatements(inputs, 'trust_policy_statements'),
      ]),
  ],
  [`${EKS_MODULE}//modules/karpenter`, readKarpenterRoleTrust],
]);

/** The IAM module's roles take these from 6.6. Source: terraform-aws-modules/terraform-aws-iam, pull request 643. */
const TRUST_DOCUMENTS = ['source_trust_policy_documents', 'override_trust_policy_documents'];

const VERSION_3_OUTPUT = 'this_iam_role_arn';
export const ROLE_OUTPUTS = new Set(['arn', 'iam_role_arn', 'irsa_arn', VERSION_3_OUTPUT]);

/** Version 3 of the IAM module is older than our facts. Its OIDC role takes the inputs of version 4, and is still in use. */
const hasRoleOutput = ({ likely, major, subdirectory }: ModuleCall, output: string): boolean =>
  major === 3 && subdirectory === 'modules/iam-assumable-role-with-oidc'
    ? output === VERSION_3_OUTPUT
    : ROLE_OUTPUTS.has(output) && likely.some((facts) => facts.outputs().includes(output));

/** Of the role whose ARN is this output of the module. */
export function readModuleRoleTrust(
  module: ModuleCall,
  output: string,
  model: TerraformModel,
): TrustPolicy | undefined {
  const isKnown = hasRoleOutput(module, output);
  const reader = isKnown ? TRUST_READERS.get(`${module.package}//${module.subdirectory}`) : undefined;
  if (!reader || module.newerInputs.some((input) => !TRUST_DOCUMENTS.includes(input))) return undefined;
  const inputs = readModuleInputs(module);
  const [sources, overrides] = TRUST_DOCUMENTS.map((input) => inputs.get(input));
  const read = (document: Value): TrustPolicy => readTrustPolicy(document, module.call.header, model.configuration);
  return mergePolicyDocuments(reader(module, inputs, model), { sources, overrides }, read);
}

/** Of the role that a module makes for its own release. */
export function readCreatedRoleTrust({ trusts }: CreatedRole, call: Settings): TrustPolicy {
  const statements = (trusts ?? []).map(({ namespace, serviceAccount }) => {
    // Cloud Posse's module takes a wildcard for either, and for one that is empty.
    const parts = [namespace, serviceAccount].map((part) => (textOf(part) === '' ? NOT_GIVEN : part));
    return webIdentityStatement(
      [subjectCondition(string('StringLike'), [buildTokenSubject(...parts)], call.at)],
      call.at,
    );
  });
  const own = { statements, open: statements.length === 0, assumed: false };
  return mergeTrustPolicies([own, readExtraStatements(call, 'trust_policy_statements')]);
}
