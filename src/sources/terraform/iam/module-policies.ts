// The policies that registry modules attach to their roles: their own, from our facts, and those that they are given.
import { loadModulePolicies } from '../../../catalog/iam/facts.ts';
import { isInRuns, type ModuleGrant } from '../../../catalog/iam/format.ts';
import type { ModuleRemedy, PermissionStatement, Policy, UnattachedPolicy } from '../../../model/permissions.ts';
import { fromPlain, toBoolean } from '../../../value/access.ts';
import { getMember, listItems, unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import { joinPieces, toPieces } from '../../../value/strings.ts';
import type { Piece, Value } from '../../../value/value.ts';
import { locateInput, readModuleInputs } from '../modules/inputs.ts';
import {
  BLUEPRINTS_ADDON,
  BLUEPRINTS_ADDONS,
  EKS_MODULE,
  IAM_MODULE,
  POD_IDENTITY_MODULE,
} from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import type { Settings } from '../settings.ts';
import type { AttachmentReader } from './attachments.ts';
import { knownStatement, readPermissionBlock, unreadPolicy } from './permission-documents.ts';
import { toValueList, UNREADABLE } from './policy.ts';

/** Inputs whose content goes into one policy. */
interface PolicyInputs {
  readonly documents?: readonly string[];
  readonly statements?: readonly string[];
  /** The input that makes the policy. It is off by default. */
  readonly switchName?: string;
  /** Other switches that take the content into a policy of their own. */
  readonly otherSwitches?: RegExp;
}

export interface RoleInputs {
  /** The addresses that the role has had inside the module, if the module has policies of its own for it. */
  readonly addresses?: readonly string[];
  /** Lists or maps of policy ARNs. */
  readonly arns: readonly string[];
  readonly policies?: readonly PolicyInputs[];
}

const DOCUMENTS = ['source_policy_documents', 'override_policy_documents'];
const INLINE = { statements: ['inline_policy_permissions'], switchName: 'create_inline_policy' };
const BLUEPRINTS_ROLE = {
  arns: ['role_policies'],
  policies: [{ documents: DOCUMENTS, statements: ['policy_statements'] }],
};

/** From each module's `main.tf`. A version that lacks an input refuses it, so the names of all versions are listed. */
const ROLE_INPUTS = new Map<string, RoleInputs>([
  [
    `${IAM_MODULE}//modules/iam-role-for-service-accounts-eks`,
    { addresses: ['aws_iam_role.this'], arns: ['role_policy_arns'] },
  ],
  [
    `${IAM_MODULE}//modules/iam-role-for-service-accounts`,
    {
      addresses: ['aws_iam_role.this'],
      arns: ['policies'],
      policies: [
        { documents: DOCUMENTS, statements: ['permissions'] },
        { ...INLINE, documents: ['source_inline_policy_documents', 'override_inline_policy_documents'] },
      ],
    },
  ],
  [`${IAM_MODULE}//modules/iam-eks-role`, { arns: ['role_policy_arns'] }],
  [
    `${IAM_MODULE}//modules/iam-role`,
    {
      arns: ['policies'],
      policies: [{ ...INLINE, documents: ['source_inline_policy_documents', 'override_inline_policy_documents'] }],
    },
  ],
  [
    `${IAM_MODULE}//modules/iam-assumable-role-with-oidc`,
    { arns: ['role_policy_arns'], policies: [{ statements: ['inline_policy_statements'] }] },
  ],
  [
    `${POD_IDENTITY_MODULE}//`,
    {
      addresses: ['aws_iam_role.this'],
      arns: ['additional_policy_arns'],
      policies: [
        {
          documents: DOCUMENTS,
          statements: ['policy_statements'],
          switchName: 'attach_custom_policy',
          otherSwitches: /^attach_/,
        },
      ],
    },
  ],
  [
    `${EKS_MODULE}//modules/karpenter`,
    {
      addresses: ['aws_iam_role.controller', 'aws_iam_role.irsa'],
      arns: ['iam_role_policies', 'policies'],
      policies: [{ statements: ['iam_policy_statements'] }],
    },
  ],
  [`${BLUEPRINTS_ADDON}//`, BLUEPRINTS_ROLE],
  [`${BLUEPRINTS_ADDONS}//`, BLUEPRINTS_ROLE],
]);

export const findRoleInputs = (module: ModuleCall): RoleInputs | undefined =>
  ROLE_INPUTS.get(`${module.package}//${module.subdirectory}`);

/** Takes an input's name, or a path into one such as `velero.s3_bucket_arns`. */
export type InputLookup = (path: string) => Value | undefined;

export function lookUpInputs(module: ModuleCall): InputLookup {
  const inputs = readModuleInputs(module);
  return (path) => {
    const [name = '', ...keys] = path.split('.');
    return unlessNull(keys.reduce(getMember, inputs.get(name)));
  };
}

/** Whether a switch is true, or a list has an item. Undefined when that is unknown. */
function isOn(input: Value | undefined): boolean | undefined {
  if (input?.kind !== 'list') return input === undefined ? false : toBoolean(input);
  return (
    input.items.some(({ conditional }) => !conditional) || (input.items.length > 0 || input.open ? undefined : false)
  );
}

/** A default that a caller may replace counts as either. */
function failsCondition(condition: string, lookUp: InputLookup): boolean {
  const isNegated = condition.startsWith('!');
  const input = lookUp(condition.slice(isNegated ? 1 : 0));
  return isOn(input) === isNegated && !input?.assumed;
}

/** `${var.buckets}/*` gives one resource for each bucket. A resource that is only an input's item is that item. */
function fillResource(template: string, lookUp: InputLookup, { call }: ModuleCall): Value[] {
  const fill = (name: string): Value[] => {
    if (name.startsWith('output.')) return [unknownUntilApply(call.address, name.slice('output.'.length))];
    return toValueList((name.startsWith('var.') && lookUp(name.slice('var.'.length))) || UNREADABLE);
  };
  const [before = '', first, ...rest] = template.split(/\$\{([^}]*)\}/);
  if (first === undefined) return [fromPlain(template)];
  const after = rest.map((part, index): Piece => (index % 2 === 0 ? { text: part } : { hole: UNREADABLE }));
  const isWhole = template === `\${${first}}`;
  return fill(first).map((item) => (isWhole ? item : joinPieces([{ text: before }, ...toPieces(item), ...after])));
}

export interface ModuleRole {
  /** The addresses that it may have inside the module. */
  readonly addresses: readonly string[];
  readonly subdirectory: string;
  readonly lookUp: InputLookup;
}

/** The policy that the module itself writes, in the version that a fresh `terraform init` takes. */
export function readModuleOwnPolicy(module: ModuleCall, { addresses, subdirectory, lookUp }: ModuleRole): Policy {
  const holder = { address: module.call.address, at: module.call.header };
  const { versions, roles } = loadModulePolicies(module.package);
  const current = module.likely.at(-1)?.version ?? '';
  const index = module.versions.includes(current) ? versions.indexOf(current) : -1;
  if (index < 0) return unreadPolicy(holder, "the module's version is not in the catalog");

  const all = addresses.flatMap((address) => roles[subdirectory]?.[address] ?? []);
  const grantsAt = (at: number): ModuleGrant[] => all.filter(([runs]) => isInRuns(runs, at)).map(([, grant]) => grant);
  const listFailing = ({ when }: ModuleGrant): string[] => when.filter((each) => failsCondition(each, lookUp));
  const toStatement = ({ actions, resources }: ModuleGrant): PermissionStatement =>
    knownStatement(
      actions,
      resources.flatMap((resource) => fillResource(resource, lookUp, module)),
      holder.at,
    );
  const statementsAt = (at: number, switched: readonly string[] = []): PermissionStatement[] =>
    grantsAt(at)
      .filter((grant) => listFailing(grant).every((condition) => switched.includes(condition)))
      .map(toStatement);

  function findRemedy(isEnough: (statements: readonly PermissionStatement[]) => boolean): ModuleRemedy | undefined {
    const version = versions.find((_, at) => at > index && isEnough(statementsAt(at)));
    if (version !== undefined) return { version };
    // A grant with more conditions that hold already is part of a policy that the call has asked for.
    const inputs = grantsAt(index)
      .map((grant) => ({ failing: listFailing(grant), all: grant.when }))
      .filter(({ failing }) => failing.length > 0 && !failing.some((condition) => condition.startsWith('!')))
      .toSorted((a, b) => a.failing.length - b.failing.length || b.all.length - a.all.length)
      .find(({ failing }) => isEnough(statementsAt(index, failing)))?.failing;
    return inputs && { inputs };
  }
  const statements = statementsAt(index);
  const mayHaveGrown = module.mayBeNewer && statements.length > 0;
  return {
    ...holder,
    author: 'module',
    statements,
    unread: mayHaveGrown ? 'the call allows module versions newer than the catalog' : undefined,
    findRemedy,
  };
}

function isSwitchedOff({ switchName, otherSwitches }: PolicyInputs, module: ModuleCall, inputs: Settings): boolean {
  if (switchName === undefined) return false;
  const others = module.call.members.map(({ name }) => name).filter((name) => otherSwitches?.test(name));
  return [switchName, ...others].every((name) => isOn(inputs.get(name)) === false && !inputs.get(name)?.assumed);
}

const listInputNames = ({ documents = [], statements = [] }: PolicyInputs): string[] => [...statements, ...documents];

/** The policies that the module is given for its role. `inputs` are the call's, or those of one of its releases. */
export function readGivenPolicies(
  module: ModuleCall,
  role: RoleInputs,
  inputs: Settings,
  reader: AttachmentReader,
): Policy[] {
  const locate = (input: string) => ({ address: module.call.address, at: locateInput(module, input) });
  const readStatements = (input: string): Policy[] => {
    if (!inputs.get(input)) return [];
    const { items, hidden, assumed } = inputs.nested(input);
    const statements = items.map(readPermissionBlock);
    return [{ ...locate(input), author: 'repository', statements, unread: hidden, assumed }];
  };
  const attached = (role.policies ?? []).filter((policy) => !isSwitchedOff(policy, module, inputs));
  return [
    ...role.arns.flatMap((input) => reader.readArns(inputs.get(input), locate(input))),
    ...attached.flatMap(({ documents = [], statements = [] }) => [
      ...documents.flatMap((input) => reader.documents.readList(inputs.get(input), locate(input))),
      ...statements.flatMap(readStatements),
    ]),
  ];
}

/** A switch that is written and off is a choice, such as one that differs between environments. */
export function findUnattachedPolicies(module: ModuleCall, role: RoleInputs, inputs: Settings): UnattachedPolicy[] {
  const { call } = module;
  return (role.policies ?? []).flatMap((policy) => {
    const { switchName } = policy;
    if (switchName === undefined || call.members.some(({ name }) => name === switchName)) return [];
    if (!isSwitchedOff(policy, module, inputs) || !module.likely.every((facts) => facts.hasInput(switchName)))
      return [];
    return listInputNames(policy)
      .flatMap((input): UnattachedPolicy[] => {
        const { items, hidden, assumed } = listItems(inputs.get(input));
        if (items.length === 0 && !hidden && !assumed) return [];
        const hasStatements = items.some(({ conditional }) => !conditional) && !assumed;
        const certain = hasStatements && !module.mayBeNewer && !call.conditional;
        return [{ input, at: locateInput(module, input), switchName, block: call.span, hasStatements, certain }];
      })
      .slice(0, 1);
  });
}
