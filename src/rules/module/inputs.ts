import { META_ARGUMENTS } from '../../sources/terraform/modules/calls.ts';
import { findModuleRename } from '../../sources/terraform/modules/renames.ts';
import type { ModuleCall } from '../../sources/terraform/modules/types.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { BlockMember } from '../../terraform/types.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { normaliseName, isTypoOf } from '../../text/similar.ts';
import { explainLoosePin, takesNewestAllowed, type AllowedVersions } from './allowed.ts';

export const listGivenInputs = ({ call }: ModuleCall): BlockMember[] =>
  call.members.filter(({ name, form }) => (form === 'attribute' || form === 'json') && !META_ARGUMENTS.has(name));

export function suggestName(name: string, names: readonly string[]): string | undefined {
  const alike = names.filter((each) => normaliseName(each) === normaliseName(name));
  const [meant, another] = alike.length > 0 ? alike : names.filter((each) => isTypoOf(name, each));
  return another === undefined ? meant : undefined;
}

/** The same call before the change, if there is one. */
type BaseCallLookup = () => ModuleCall | undefined;

export function checkModuleInputs(allowed: AllowedVersions, former: BaseCallLookup): Problem[] {
  const { module, all, newest } = allowed;
  const lacking = listGivenInputs(module).filter(({ name }) => !newest.hasInput(name));
  const isDropped = ({ name }: BlockMember): boolean =>
    all.some((facts) => facts.hasInput(name)) || allowed.someOlderVersion((facts) => facts.hasInput(name));
  if (module.call.isWrapped) return describeIgnoredInputs(lacking, allowed);
  const dropped = new Set(lacking.filter(isDropped));
  return [
    ...describeRemovedInputs([...dropped], allowed, former),
    ...lacking.filter((member) => !dropped.has(member)).flatMap((member) => describeUnknownInput(member, allowed)),
  ];
}

/**
 * Terragrunt passes inputs as environment variables, so Terraform ignores those that the module lacks. A shared file
 * gives every unit such inputs on purpose. Only a former name is reported, and only if the new name is not set.
 */
function describeIgnoredInputs(members: readonly BlockMember[], { module, all, label }: AllowedVersions): Problem[] {
  const { call } = module;
  const ignored = members.flatMap(({ name, nameSpan }) => {
    const renamed = findModuleRename(module, 'inputs', name)?.name;
    if (!renamed || nameSpan.file !== call.header.file || call.attribute(renamed)) return [];
    return all.every((facts) => facts.hasInput(renamed) && !facts.hasInput(name)) ? [{ name, nameSpan, renamed }] : [];
  });
  const renames = ignored.map(({ name, renamed }) => `${code(name)} is now ${code(renamed)}`);
  const cause = {
    id: call.header.file,
    title: 'The module ignores several inputs that have their former names',
    detail: joinSentences(
      `${label} does not declare them, and Terragrunt passes them without an error, so they have no effect.`,
      `${formatList(renames, 'and', 12)}.`,
      "Read the module's upgrade guide before you rename them, since the settings will then apply.",
    ),
  };
  return ignored.map(({ name, nameSpan, renamed }) => ({
    address: call.address,
    subject: name,
    certain: true,
    span: nameSpan,
    title: `The module ignores the input ${code(name)}`,
    detail: joinSentences(
      `${label} does not declare it, and Terragrunt passes it without an error, so it has no effect.`,
      `It is now ${code(renamed)}. Read the module's upgrade guide before you rename it, since the setting will then apply.`,
    ),
    cause,
  }));
}

/** One finding, with no fix: a major upgrade changes defaults and addresses as well as names. */
function describeRemovedInputs(
  members: readonly BlockMember[],
  allowed: AllowedVersions,
  former: BaseCallLookup,
): Problem[] {
  const { module, all, newest, label } = allowed;
  const [first] = members;
  const someFit = all.some((facts) => members.every(({ name }) => facts.hasInput(name)));
  if (!first || (someFit && !takesNewestAllowed(module))) return [];

  const renames = members.flatMap(({ name }) => {
    const renamed = findModuleRename(module, 'inputs', name)?.name;
    return renamed && newest.hasInput(renamed) ? [`${code(name)} is now ${code(renamed)}`] : [];
  });
  const version = module.call.members.find(({ name }) => name === (module.call.version ? 'version' : 'source'));
  const before = former();
  const workedBefore = before?.versions.some((each) =>
    members.every(({ name }) => before.factsAt(each)?.hasInput(name)),
  );
  const isUpgrade = !someFit && workedBefore && before?.versions.at(-1) !== module.versions.at(-1);
  const span = (isUpgrade && version?.valueSpan) || first.nameSpan;
  const names = members.map(({ name }) => code(name));
  const it = members.length > 1 ? 'them' : 'it';
  return [
    {
      address: module.call.address,
      subject: 'dropped inputs',
      items: members.map(({ name }) => `dropped input ${name}`),
      certain: !someFit,
      span,
      related: members
        .filter(({ nameSpan }) => nameSpan !== span)
        .map(({ name, nameSpan }) => ({ message: `${code(name)} is set here`, span: nameSpan })),
      title: `The module no longer takes ${formatList(names, 'or', 4)}`,
      detail: joinSentences(
        someFit
          ? `A fresh ${code('terraform init')} takes ${newest.version} or later, which refuses ${it}.`
          : `${label} does not declare ${it}, so Terraform refuses the call.`,
        someFit && explainLoosePin(module),
        renames.length > 0 && `${formatList(renames, 'and', 12)}.`,
        "Pin the version that the code is written for, or follow the module's upgrade guide: defaults change along with the names.",
      ),
    },
  ];
}

function describeUnknownInput({ name, span, nameSpan }: BlockMember, allowed: AllowedVersions): Problem[] {
  const { module, newest, complete, label } = allowed;
  const later = module.knownVersions.find((version) => module.factsAt(version)?.hasInput(name));
  const meant = later ? undefined : suggestName(name, newest.inputs());
  if (!complete && meant === undefined) return [];
  const rename = (to: string): Intent => ({
    title: `Rename ${code(name)} to ${code(to)}`,
    effect: `The call passes validation, and ${code(to)} takes effect.`,
    steps: [{ kind: 'rename-member', member: span, name: to }],
  });
  return [
    {
      address: module.call.address,
      subject: name,
      certain: complete,
      span: nameSpan,
      title: `The module has no input ${code(name)}`,
      detail: joinSentences(
        `${label} does not declare it, so Terraform refuses the call.`,
        later && `It came with version ${later}: change the version, or remove it.`,
        meant && `It has ${code(meant)}.`,
        !later && !meant && 'Remove it, or correct its name.',
      ),
      intent: meant && complete ? rename(meant) : undefined,
    },
  ];
}
