import { isRefusedByNewestModules } from '../../sources/terraform/modules/provider-majors.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import type { BlockMember } from '../../terraform/types.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { possibleValues, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { listProviderMajors, locateVersionConstraints, initTakesNewestMajor } from '../common/provider-majors.ts';
import type { TerraformModel, TerraformManagedInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

const ON_CREATE = 'resolve_conflicts_on_create';
const ON_UPDATE = 'resolve_conflicts_on_update';
const ACCEPTED = { [ON_CREATE]: ['NONE', 'OVERWRITE'], [ON_UPDATE]: ['NONE', 'OVERWRITE', 'PRESERVE'] };
/** The two arguments came with AWS provider 5, and the old one went with 6. */
const AWS_MAJORS = [3, 4, 5, 6, 7];

export const addonResolveConflicts: TerraformRule = {
  id: 'addon-resolve-conflicts',
  summary: "A managed add-on's conflict setting is one that the AWS provider refuses",
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'managed') continue;
      const { onCreate, onUpdate } = install.resolveConflicts;
      yield* checkRemovedArgument(install, model);
      yield* checkAcceptedValues(install, ON_CREATE, onCreate, onCreate === onUpdate);
      if (onUpdate !== onCreate) yield* checkAcceptedValues(install, ON_UPDATE, onUpdate, false);
    }
  },
};

function checkRemovedArgument(install: TerraformManagedInstall, model: TerraformModel): Problem[] {
  const { address, declaredBy } = install;
  const member = declaredBy.members.find(({ name }) => name === 'resolve_conflicts');
  if (!member || address !== declaredBy.address) return [];
  const majors = listProviderMajors(model, 'aws', AWS_MAJORS);
  const [oldest, newest] = [majors[0], majors.at(-1)];
  if (oldest === undefined || newest === undefined || newest < 5) return [];
  const mayBeRemoved = newest >= 6 && !isRefusedByNewestModules(model.moduleCalls, 'aws', newest);
  return [
    {
      address,
      subject: 'resolve_conflicts',
      certain: oldest >= 6,
      advisory: oldest < 6 && !(mayBeRemoved && initTakesNewestMajor(model, 'aws')),
      span: member.nameSpan,
      related: locateVersionConstraints(model.configuration.providerVersion('aws')),
      title: `${code('resolve_conflicts')} is gone from AWS provider 6`,
      detail: joinSentences(
        oldest >= 6 && 'Terraform refuses the resource.',
        oldest < 6 && mayBeRemoved && `Nothing in view stops a fresh ${code('terraform init')} from taking that one.`,
        `From provider 5 on, use ${code(ON_CREATE)} and ${code(ON_UPDATE)}.`,
      ),
      intent: oldest >= 5 ? proposeReplacementArguments(install, member) : undefined,
    },
  ];
}

function proposeReplacementArguments(
  { declaredBy, resolveConflicts }: TerraformManagedInstall,
  member: BlockMember,
): Intent {
  // There is nothing to preserve on creation, and the provider refuses the word there.
  const preserves = resolveConflicts.legacy && possibleValues(resolveConflicts.legacy).some(isPreserve);
  const [first, ...others] = [...(preserves ? [] : [ON_CREATE]), ON_UPDATE].filter(
    (name) => !declaredBy.members.some((written) => written.name === name),
  );
  const step: FixStep = first
    ? { kind: 'split-member', name: member.nameSpan, names: [first, ...others] }
    : { kind: 'remove-member', member: member.span };
  return {
    title: first ? `Use ${formatList([first, ...others].map(code))}` : `Remove ${code('resolve_conflicts')}`,
    effect: 'The add-on keeps its settings. The plan may show an update in place.',
    steps: [step],
  };
}

const isPreserve = (value: Value): boolean => textOf(value) === 'PRESERVE';

function checkAcceptedValues(
  install: TerraformManagedInstall,
  argument: keyof typeof ACCEPTED,
  given: Value | undefined,
  servesBoth: boolean,
): Problem[] {
  const accepted = ACCEPTED[argument];
  return (given ? possibleValues(given) : []).flatMap((value): Problem[] => {
    if (value.kind !== 'string' || value.sensitive || accepted.includes(value.value)) return [];
    const upper = value.value.toUpperCase();
    const meant = upper === 'PRESERVE' && argument === ON_CREATE ? 'NONE' : upper;
    const isFixable = accepted.includes(meant) && !(servesBoth && meant !== upper);
    const intent: Intent = {
      title: `Use ${code(meant)}`,
      effect: meant === upper ? 'The setting takes effect.' : 'Creation fails, rather than overwrites, on a conflict.',
      steps: [{ kind: 'replace-value', old: value, value: { data: meant } }],
    };
    return [
      {
        address: install.address,
        subject: argument,
        certain: !value.assumed,
        span: value.origin ?? install.at,
        title: `${code(argument)} cannot be ${code(value.value)}`,
        detail: joinSentences(
          `The AWS provider takes only ${formatList(accepted.map(code), 'or')} there, so the plan will fail.`,
          servesBoth && 'This one value is used for both creation and update.',
        ),
        intent: isFixable ? intent : undefined,
      },
    ];
  });
}
