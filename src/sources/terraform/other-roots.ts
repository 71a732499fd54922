// The links from one root to other units: the outputs that it reads, and the GitOps folders that it bootstraps.
import { posix } from 'node:path';
import type { Bootstrap } from '../../model/model.ts';
import type { OtherUnits, PartLister, ValueInUnit } from '../../model/other-units.ts';
import type { BlockView } from '../../terraform/types.ts';
import { nonSensitiveText, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { isTerraformModel, type TerraformModel } from './model.ts';

interface StateLocation {
  /** The object's key in S3, or the file's path in the repository. */
  readonly key: string;
  /** Undefined when it is unknown, or is given at `terraform init`. */
  readonly bucket?: string;
}

/** `folder` is the one in which Terraform runs. Backends other than `s3` and `local` are not followed. */
function locateState(backend: string | undefined, get: (name: string) => Value | undefined, folder: string) {
  const path = nonSensitiveText(get(backend === 's3' ? 'key' : 'path'));
  if (path === undefined) return undefined;
  if (backend === 's3') return { key: `s3:${path}`, bucket: nonSensitiveText(get('bucket')) };
  return backend === 'local' ? { key: `local:${posix.join(folder, path)}` } : undefined;
}

function locateOwnState({ configuration: { top, folder } }: TerraformModel): StateLocation | undefined {
  const blocks = (type: string): BlockView[] => top.blocks('terraform').flatMap((settings) => settings.blocks(type));
  const [backend] = blocks('backend');
  if (!backend)
    return blocks('cloud').length > 0 ? undefined : { key: `local:${posix.join(folder, 'terraform.tfstate')}` };
  return locateState(backend.attribute('key') ? 's3' : 'local', (name) => backend.attribute(name), folder);
}

const listStates: PartLister<StateLocation> = (model) => {
  const state = isTerraformModel(model) ? locateOwnState(model) : undefined;
  return state ? [[state.key, state]] : [];
};

const listFolders: PartLister<undefined> = (model, folder) => (isTerraformModel(model) ? [[folder, undefined]] : []);

function followRemoteState({ reference }: Value, model: TerraformModel, otherUnits: OtherUnits) {
  const [member, output, ...path] = reference?.path ?? [];
  const lookup = reference && member === 'outputs' ? model.configuration.instanceAt(reference.address) : undefined;
  if (!lookup || !('type' in lookup) || lookup.type !== 'terraform_remote_state') return undefined;
  // Another workspace may have other variables than those in view.
  if (lookup.attribute('workspace')) return undefined;
  const get = (name: string): Value | undefined => valueAt(lookup.attribute('config'), [name]);
  const wanted = locateState(nonSensitiveText(lookup.attribute('backend')), get, model.configuration.folder);
  const [root, another] = (wanted ? otherUnits.findAll(listStates, wanted.key) : []).filter(
    ({ part: { bucket } }) => !bucket || !wanted?.bucket || bucket === wanted.bucket,
  );
  if (!root || another || !isTerraformModel(root.model)) return undefined;
  const value = valueAt(root.model.configuration.top.findOutput(String(output)), path);
  return value && { ...root, part: value };
}

/** Follows `data.terraform_remote_state.x.outputs.y`, or a Terragrunt `dependency.x.outputs.y`, to the root in view. */
export function followOutput(value: Value, model: TerraformModel, otherUnits: OtherUnits): ValueInUnit | undefined {
  const { unit, path = [] } = value.reference ?? {};
  if (!unit) return followRemoteState(value, model, otherUnits);
  const found = otherUnits.findUnique(listFolders, unit.folder);
  return found && { ...found, part: { ...value, reference: { address: unit.address, path } } };
}

export const listBootstraps = (model: TerraformModel): Bootstrap[] =>
  model.configuration.resources(['flux_bootstrap_git']).flatMap((resource) => {
    const path = nonSensitiveText(resource.attribute('path'));
    const { cluster, guessed } = model.resolveTarget(resource.provider());
    return path === undefined || guessed ? [] : { folder: posix.join(path, '.').replace(/\/$/, ''), cluster };
  });
