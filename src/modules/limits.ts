const MEBIBYTE = 1024 * 1024;

/** docs/limits.md lists these. A mounted file has the same size limit as any other. */
export const MODULE_LIMITS = {
  manifestBytes: 2 * MEBIBYTE,
  filesPerPackage: 20_000,
  archiveBytes: 20 * MEBIBYTE,
  registryAnswerBytes: 4 * MEBIBYTE,
  /** Packages that one scan fetches, from git or by download. */
  fetches: 100,
  fetchMilliseconds: 120_000,
} as const;

export const TOO_MANY_FILES = `it holds more than ${MODULE_LIMITS.filesPerPackage} files`;
