/** docs/limits.md lists them. A file's size and the steps of an evaluation are limited as for Terraform. */
export const TERRAGRUNT_LIMITS = {
  units: 5_000,
  /** Those that it reads with `read_terragrunt_config`. */
  filesPerUnit: 200,
  stackDepth: 10,
  /** Units whose outputs wait for each other while one value is computed. */
  dependencyDepth: 16,
} as const;
