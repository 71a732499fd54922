import type { LocalScanOptions } from '../engine/options.ts';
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

const OPTION_TYPES = new Map(
  Object.entries({
    cwd: STRING,
    paths: STRINGS,
    base: STRING,
    varFiles: STRINGS,
    config: STRING,
    online: BOOLEAN,
    download: BOOLEAN,
    cacheDir: STRING,
    fix: BOOLEAN,
    importCoreDns: BOOLEAN,
  } satisfies Record<keyof LocalScanOptions, OptionType>),
);

/** Checks the options of a library call, which may come from plain JavaScript. A misspelt one must not pass unnoticed. */
export function checkOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new UsageError("The options must be an object, such as `{ cwd: 'infra' }`.");
  }
  for (const [name, value] of Object.entries(options)) {
    const type = OPTION_TYPES.get(name);
    if (!type) {
      const names = [...OPTION_TYPES.keys()];
      const all = formatList(names.map(code), 'and', names.length);
      throw new UsageError(`${didYouMean('option', name, names)} The options are ${all}.`);
    }
    if (value !== undefined && !type.accepts(value)) {
      throw new UsageError(`The option ${code(name)} must be ${type.name}.`);
    }
  }
}
