import { IAM_MODULE } from '../../sources/terraform/modules/packages.ts';
import { MOVED_IAM_SUBDIRECTORIES } from '../../sources/terraform/modules/renames.ts';
import type { ModuleCall } from '../../sources/terraform/modules/types.ts';
import type { Problem } from '../../findings/finding.ts';
import { isConstraint } from '../../terraform/versions.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { findAllowedModuleVersions, explainLoosePin, takesNewestAllowed, type AllowedVersions } from './allowed.ts';
import { checkModuleInputs } from './inputs.ts';
import { checkIgnoredNestedKeys } from './nested-keys.ts';
import { checkRemovedOutputs } from './outputs.ts';
import { checkSwitchedInputs } from './switched-inputs.ts';
import type { TerraformRule } from '../terraform-rule.ts';

export const moduleInput: TerraformRule = {
  id: 'module-input',
  summary: 'A registry module refuses an input, or drops it without a word',
  *check({ model, base }) {
    const known = new Map<string, AllowedVersions>();
    for (const module of model.moduleCalls) {
      const invalid = checkConstraint(module);
      if (invalid) {
        // Which version is meant is not known, so nothing can be said of the inputs.
        yield invalid;
        continue;
      }
      yield* checkSubdirectoryExists(module);
      const allowed = findAllowedModuleVersions(module);
      if (!allowed) continue;
      known.set(module.call.address, allowed);
      const former = (): ModuleCall | undefined =>
        base?.model?.moduleCalls.find(({ call }) => call.address === module.call.address);
      yield* checkModuleInputs(allowed, former);
      yield* checkIgnoredNestedKeys(allowed);
      yield* checkSwitchedInputs(allowed);
    }
    if (known.size > 0) yield* checkRemovedOutputs(model, known);
  },
};

function checkConstraint({ call }: ModuleCall): Problem | undefined {
  const written = nonSensitiveText(call.version);
  if (!written?.trim() || isConstraint(written)) return undefined;
  return {
    address: call.address,
    subject: 'version',
    certain: !call.version?.assumed,
    span: call.version?.origin ?? call.header,
    title: `${code(written)} is not a version constraint`,
    detail: `${code('terraform init')} refuses it. Write a version, or a constraint such as ${code('~> 1.2')}. Commas separate several.`,
  };
}

function checkSubdirectoryExists(module: ModuleCall): Problem[] {
  const { call, subdirectory, versions, knownVersions, mayBeNewer } = module;
  const has = (version: string): boolean => module.factsAt(version) !== undefined;
  const newest = versions.at(-1);
  if (newest === undefined || has(newest)) return [];
  const last = knownVersions.findLast(has);
  const someHave = versions.some(has);
  if (someHave ? !takesNewestAllowed(module) : last === undefined && mayBeNewer) return [];
  const successor = module.package === IAM_MODULE ? MOVED_IAM_SUBDIRECTORIES.get(subdirectory) : undefined;
  return [
    {
      address: call.address,
      subject: 'source',
      certain: !someHave,
      span: call.members.find(({ name }) => name === 'source')?.valueSpan ?? call.header,
      title: `This version of the module has no ${code(subdirectory)}`,
      detail: joinSentences(
        `A fresh ${code('terraform init')} takes ${code(module.package)} ${newest}${mayBeNewer ? ' or later' : ''}, and fails.`,
        someHave && explainLoosePin(module),
        last && `The last version that has it is ${last}: pin that to keep this call.`,
        successor && `Its successor is ${code(successor)}, which has other inputs and outputs.`,
      ),
    },
  ];
}
