import type { LocalScanOptions, LocalUpgradeOptions } from '../engine/options.ts';
import { UsageError } from '../product.ts';
import { didYouMean } from '../text/did-you-mean.ts';
import { code, formatList } from '../text/prose.ts';

interface OptionType {
  readonly name: string;
  readonly accepts: (value: unknown) => boolean;
}

const BOOLEAN: OptionType = { name: 'true or false', accepts: (value) => typeof value === 'boolean' };
const STRING: OptionType = {
  name: 'a string that is not empty',
  accepts: (value) => typeof value === 'string' && value !== '',
};
const STRINGS: OptionType = {
  name: 'an array of strings that are not empty',
  accepts: (value) => Array.isArray(value) && Array.from(value).every(STRING.accepts),
};

const SHARED_OPTIONS = {
  cwd: STRING,
  paths: STRINGS,
  varFiles: STRINGS,
  config: STRING,
  online: BOOLEAN,
  download: BOOLEAN,
  cacheDir: STRING,
  fix: BOOLEAN,
};

const SCAN_OPTIONS: Record<keyof LocalScanOptions, OptionType> = {
  ...SHARED_OPTIONS,
  base: STRING,
  rules: STRINGS,
  plans: STRINGS,
  importCoreDns: BOOLEAN,
};

const UPGRADE_OPTIONS: Record<keyof LocalUpgradeOptions, OptionType> = { ...SHARED_OPTIONS, to: STRING };

export const checkOptions = (options: unknown): void => checkOptionTypes(options, SCAN_OPTIONS);

export function checkUpgradeOptions(options: Partial<LocalUpgradeOptions> = {}): void {
  checkOptionTypes(options, UPGRADE_OPTIONS);
  if (options.to === undefined) throw new UsageError("The option `to` is required, as in `{ to: '1.33' }`.");
}

/** Checks the options of a library call, which may come from plain JavaScript. A misspelt one must not pass unnoticed. */
function checkOptionTypes(options: unknown, expected: Record<string, OptionType>): void {
  const types = new Map(Object.entries(expected));
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new UsageError("The options must be an object, such as `{ cwd: 'infra' }`.");
  }
  for (const [name, value] of Object.entries(options)) {
    const type = types.get(name);
    if (!type) {
      const names = [...types.keys()];
      const all = formatList(names.map(code), 'and', names.length);
      throw new UsageError(`${didYouMean('option', name, names)} The options are ${all}.`);
    }
    if (value !== undefined && !type.accepts(value)) {
      throw new UsageError(`The option ${code(name)} must be ${type.name}.`);
    }
  }
}
