// Inputs that a module declares, but reads only while one of its switches has a certain value.
import type { Problem } from '../../findings/finding.ts';
import { readInputEntries } from '../../sources/terraform/modules/inputs.ts';
import { EKS_MODULE } from '../../sources/terraform/modules/packages.ts';
import type { ModuleCall } from '../../sources/terraform/modules/types.ts';
import { code } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { textOf, toBoolean } from '../../value/access.ts';
import { getMember, unlessNull } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import type { AllowedVersions } from './allowed.ts';

interface SwitchedInput {
  readonly input: string;
  /** Each of these switches is on by default. */
  readonly switchName: string;
  /** The switch's value with which the module reads the input. */
  readonly isReadWhen: boolean;
}

/** A module either makes a role and attaches policies to it, or takes the ARN of an existing one. */
const roleInputs = (prefix: string): SwitchedInput[] => [
  { input: `${prefix}_arn`, switchName: `create_${prefix}`, isReadWhen: false },
  { input: `${prefix}_additional_policies`, switchName: `create_${prefix}`, isReadWhen: true },
];

const ROLE_INPUTS = roleInputs('iam_role');

/** By the EKS module's subdirectory. Source: each `main.tf`, in versions 19 to 21. */
const SWITCHED_INPUTS = new Map([
  ['', ROLE_INPUTS],
  ['modules/eks-managed-node-group', ROLE_INPUTS],
  ['modules/fargate-profile', ROLE_INPUTS],
  ['modules/karpenter', [...ROLE_INPUTS, ...roleInputs('node_iam_role')]],
]);

/** The maps whose entries go to those submodules, and the inputs that hold the entries' defaults. */
const ENTRY_DEFAULTS = new Map([
  ['eks_managed_node_groups', 'eks_managed_node_group_defaults'],
  ['fargate_profiles', 'fargate_profile_defaults'],
]);

/** The call itself, or an entry of one of its maps. */
interface InputScope {
  /** As typed, with a final dot: `fargate_profiles.main.`. Empty for the call. */
  readonly prefix: string;
  readonly inputs: readonly SwitchedInput[];
  readonly get: (name: string) => Value | undefined;
  readonly getDefault?: (name: string) => Value | undefined;
}

function listScopes({ module, all }: AllowedVersions): InputScope[] {
  const { call, subdirectory } = module;
  const inputs = (SWITCHED_INPUTS.get(subdirectory) ?? []).filter(({ input, switchName }) =>
    all.every((facts) => facts.hasInput(input) && facts.defaultAt(switchName) === true),
  );
  const entries = [...(subdirectory === '' ? ENTRY_DEFAULTS : [])].flatMap(([map, defaults]) =>
    readInputEntries(module, map).items.map(({ key, settings }) => ({
      prefix: `${map}.${(!key.sensitive && textOf(key)) || '*'}.`,
      inputs: ROLE_INPUTS,
      get: (name: string) => settings.get(name),
      getDefault: (name: string) => getMember(call.attribute(defaults), name),
    })),
  );
  return [{ prefix: '', inputs, get: (name) => call.attribute(name) }, ...entries];
}

/** An unknown value may be null, unless it is another block's attribute. */
function isCertainlyGiven(value: Value): boolean {
  if (value.assumed || value.conditional) return false;
  if (value.kind === 'map') return [...value.entries.values()].some((entry) => !entry.value.conditional);
  if (value.kind === 'list') return value.items.some((item) => !item.conditional);
  if (value.kind === 'unknown') return /(?:^|\.)(?:aws_iam_role|module)\./.test(value.reference?.address ?? '');
  return value.kind === 'partial' || Boolean(textOf(value));
}

function checkInput(switched: SwitchedInput, scope: InputScope, { call }: ModuleCall): Problem[] {
  const { input, switchName, isReadWhen } = switched;
  const value = scope.get(input);
  const flag = unlessNull(scope.get(switchName)) ?? unlessNull(scope.getDefault?.(switchName));
  // A switch that is typed elsewhere may differ between environments, and then the call passes both inputs on purpose.
  if (flag && (flag.assumed || !isSpanWithin(flag.origin, call.span))) return [];
  const isOn = flag ? toBoolean(flag) : true;
  if (!value || !isCertainlyGiven(value) || isOn !== !isReadWhen) return [];
  const member = scope.prefix === '' ? call.members.find(({ name }) => name === input) : undefined;
  return [
    {
      address: call.address,
      subject: `${scope.prefix}${input} switched off`,
      certain: false,
      span: member?.nameSpan ?? (isSpanWithin(value.origin, call.span) ? value.origin : undefined) ?? call.header,
      title: `${code(scope.prefix + input)} has no effect`,
      detail: isReadWhen
        ? `With ${code(`${switchName} = false`)} the module attaches no policy, so the existing role does not get these. Attach them to that role yourself.`
        : `The module makes a role of its own and uses that one, so the given role's policies do not apply. Set ${code(`${switchName} = false`)}, or remove this input.`,
      noFix: isReadWhen ? undefined : 'Changing the role replaces what uses it.',
    },
  ];
}

export function checkSwitchedInputs(allowed: AllowedVersions): Problem[] {
  if (allowed.module.package !== EKS_MODULE) return [];
  return listScopes(allowed).flatMap((scope) =>
    scope.inputs.flatMap((switched) => checkInput(switched, scope, allowed.module)),
  );
}
