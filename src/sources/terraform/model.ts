// The model of a Terraform root, with the details that only the rules about Terraform itself may use.
import type { ManagedInstall, Install, HelmInstall } from '../../model/install.ts';
import type { ModuleInstance, ProviderConfiguration, Instance, Configuration } from '../../terraform/types.ts';
import type { Declaration } from '../../model/declaration.ts';
import type { ClusterTarget, ClusterExpressions, Cluster } from '../../model/cluster.ts';
import type { Model } from '../../model/model.ts';
import type { Value } from '../../value/value.ts';
import type { ModuleCall } from './modules/types.ts';

export interface TerraformDeclaration extends Declaration {
  /** The resource or module call. */
  readonly declaredBy: Instance;
}

export type HelmMajor = 2 | 3;

export interface TerraformHelmInstall extends HelmInstall, TerraformDeclaration {
  /** How a new `set` entry is written at `site`. In a `typed-list`, each entry must have a `type`. */
  readonly setForm?: 'blocks' | 'list' | 'typed-list';
  /** The module's input for its settings, when the call does not have it and so there is no `site`. */
  readonly absentInput?: string;
}

export interface TerraformManagedInstall extends ManagedInstall, TerraformDeclaration {
  /** The `resolve_conflicts` arguments that are written and reach the resource, by the resource's names for them. */
  readonly resolveConflicts: { readonly legacy?: Value; readonly onCreate?: Value; readonly onUpdate?: Value };
  /** Without an origin when it is a module's default. */
  readonly preserve?: Value;
  /** Only for an entry of the EKS module, where it is false unless it is written. */
  readonly beforeCompute?: Value;
}

export type TerraformInstall = TerraformHelmInstall | TerraformManagedInstall;

export interface TerraformModel extends Model {
  readonly configuration: Configuration;
  readonly installs: readonly TerraformInstall[];
  /** The calls of the registry modules that we have facts on. */
  readonly moduleCalls: readonly ModuleCall[];
  /** The majors of the Helm provider that the lock file and all constraints, those of registry modules too, allow. */
  helmMajors(): readonly HelmMajor[];
  /**
   * The cluster that a `cluster_name`, or an endpoint, stands for. The same cluster is always the same object.
   * Under another AWS provider alias, the same name is another cluster.
   */
  resolveCluster(name: Value, aws?: ProviderConfiguration): Cluster;
  /** The cluster that a Helm, Kubernetes or kubectl provider configuration talks to. */
  resolveTarget(provider: ProviderConfiguration | undefined): ClusterTarget;
  /** The model with every condition and filter taken to pass, which shows what the code declares but switches off. */
  withAllBranchesForced(): TerraformModel;
  /** The models of all roots and environments that reach a module's folder, this one included. */
  modelsReaching(folder: string): readonly TerraformModel[];
  /** HCL for the cluster's name, VPC and region that is valid in that module. */
  clusterExpressions(cluster: Cluster, module: ModuleInstance): ClusterExpressions;
  /** The modules that are given the cluster and that we cannot read. They may add nodes, add-ons or associations. */
  opaqueModules(cluster: Cluster): readonly Instance[];
}

export const isTerraformModel = (model: Model): model is TerraformModel => 'configuration' in model;

const isTerraformDeclaration = (part: Declaration): part is TerraformDeclaration => 'declaredBy' in part;

export const isTerraformInstall = (install: Install): install is TerraformInstall => isTerraformDeclaration(install);

/** The resource or module call behind a part of a Terraform model, for the parts whose type does not show it. */
export function terraformBlock(part: Declaration): Instance {
  if (isTerraformDeclaration(part)) return part.declaredBy;
  throw new Error(`Terraform does not declare ${part.address}.`);
}

/** The call of the EKS module that creates the cluster, if one does. */
export const findDefiningModule = ({ definition }: Cluster, calls: readonly ModuleCall[]): ModuleCall | undefined =>
  definition && calls.find(({ call }) => call === terraformBlock(definition));
