/** Each limit is far above what real code needs. docs/limits.md lists them. */
export const LIMITS = {
  stepsPerValue: 250_000,
  stepsPerConfiguration: 5_000_000,
  /** The steps allowed for each value once its configuration has used up its budget. */
  stepsWhenExhausted: 1_000,
  expressionDepth: 400,
  valueItems: 200_000,
  valueCharacters: 10_000_000,
  valueDepth: 200,
  instancesPerBlock: 2_000,
  instancesPerConfiguration: 30_000,
  modulesPerConfiguration: 5_000,
  moduleDepth: 50,
  jsonDepth: 200,
  referencesPerBlock: 250_000,
  modulesPerWalk: 2_000,
  secretSearchSteps: 200_000,
  /** Alternatives kept for an unknown value. Past it the rest are one plain unknown; nothing is refused. */
  candidates: 16,
} as const;

export const formatLimitExceeded = (limit: number, what: string): string =>
  `is past the limit of ${String(limit).replace(/\B(?=(\d{3})+$)/g, ',')} ${what}`;
