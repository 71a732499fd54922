// The files in catalog/iam/, which scripts/iam-facts/ writes.

/** Runs of versions, as the first and last index into the file's `versions`. */
export type VersionRuns = readonly (readonly [first: number, last: number])[];

export const isInRuns = (runs: VersionRuns, index: number): boolean =>
  runs.some(([first, last]) => first <= index && index <= last);

export const IAM_FACTS_FOLDER = 'catalog/iam';

export interface ServiceFacts {
  /** Its actions without the prefix, with spaces between them. */
  readonly actions: string;
  /** Those that take no resource, in the same form. Only for the services that always authorise them against `*`. */
  readonly wildcardOnly?: string;
  /** What follows the account in its ARNs, with `*` for each variable. Only for the services that add-ons call. */
  readonly resources?: readonly string[];
}

/** actions.json */
export interface ActionFacts {
  readonly source: string;
  readonly services: Readonly<Record<string, ServiceFacts>>;
}

/** managed-policies.json */
export interface ManagedPolicyFacts {
  readonly source: string;
  /**
   * By name, the actions that the policy allows on any resource and under any condition, with spaces between them.
   * Those of a service that no add-on calls are widened to `service:*`.
   */
  readonly policies: Readonly<Record<string, string>>;
  /** By path, such as `service-role/`, the names of the policies whose ARN has one, with spaces between them. */
  readonly paths: Readonly<Record<string, string>>;
}

/** An `Allow` statement. `${Name}` in a text stands for something that the reader fills in, such as a cluster's name. */
export interface PublishedStatement {
  readonly actions: readonly string[];
  readonly resources: readonly string[];
  readonly conditions: readonly { readonly test: string; readonly key: string; readonly values: readonly string[] }[];
}

export interface PublishedPolicyFacts {
  /** On GitHub, as `owner/name`. */
  readonly repository: string;
  /** Of the file that holds the policy in the newest version. */
  readonly path: string;
  /** Oldest first, without a `v`. Empty when the policy is not published by version. */
  readonly versions: readonly string[];
  readonly statements: readonly (readonly [VersionRuns, PublishedStatement])[];
}

/** published.json, by add-on. */
export type PublishedFacts = Readonly<Record<string, PublishedPolicyFacts>>;

/** What a module allows one of its roles. */
export interface ModuleGrant {
  /** Inputs that must be true or not empty, and, after a `!`, inputs that must not be. */
  readonly when: readonly string[];
  readonly actions: readonly string[];
  /** `${var.NAME}` is each item of an input, `${output.NAME}` is an output, and `${}` is anything else unknown. */
  readonly resources: readonly string[];
}

/** One file in modules/ for each package. */
export interface ModulePolicyFacts {
  readonly source: string;
  readonly versions: readonly string[];
  /** By subdirectory, then by the role's address inside the module. */
  readonly roles: Readonly<Record<string, Readonly<Record<string, readonly (readonly [VersionRuns, ModuleGrant])[]>>>>;
}

export const modulePolicyFile = (name: string): string => `modules/${name.replaceAll('/', '+')}.json`;
