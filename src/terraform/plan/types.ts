import type { Value } from '../../value/value.ts';

/** A module as it was written when the plan was made. The names are those of Terraform's JSON. */
export interface PlannedModule {
  readonly resources?: readonly PlannedBlock[];
  readonly module_calls?: Readonly<Record<string, PlannedCall>>;
  readonly variables?: Readonly<Record<string, { readonly default?: unknown; readonly sensitive?: boolean }>>;
  readonly outputs?: Readonly<Record<string, { readonly expression?: unknown; readonly sensitive?: boolean }>>;
}

/** For each argument, `{ constant_value }`, `{ references }` or `{}`. For a nested block, its own expressions. */
export type PlannedExpressions = Readonly<Record<string, unknown>>;

export interface PlannedBlock {
  /** Within its module, and without keys. */
  readonly address: string;
  readonly expressions?: PlannedExpressions;
}

export interface PlannedCall {
  readonly source?: string;
  readonly version_constraint?: string;
  readonly expressions?: PlannedExpressions;
  readonly module?: PlannedModule;
}

/** The output of `terraform show -json`. In its values, whatever is sensitive or is known only after apply is unknown. */
export interface Plan {
  readonly root: PlannedModule;
  variable(name: string): Value | undefined;
  /** The attributes that a resource or data source will have after the apply, by its full address. */
  instance(address: string): Value | undefined;
  /** An output of the root module. */
  output(name: string): Value | undefined;
  /** A constant from `root`, as a value. */
  toValue(constant: unknown): Value;
}

/** A plan that the user named, or why it cannot be read. `file` and `root` run from the snapshot's root. */
export type PlanFile = { readonly file: string; readonly root?: string } & (
  { readonly plan: Plan } | { readonly failure: string }
);

export const isRecord = (data: unknown): data is Readonly<Record<string, unknown>> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);
