import { parseArgs, type ParseArgsConfig } from 'node:util';
import { UsageError } from '../product.ts';
import { didYouMean } from '../text/did-you-mean.ts';
import { formatList } from '../text/prose.ts';

/** `parseArgs`, with messages that name the nearest flag. */
export function parseFlags<const Options extends NonNullable<ParseArgsConfig['options']>>(
  args: readonly string[],
  options: Options,
) {
  const flags = new Map(Object.entries(options).map(([name, { type }]) => [`--${name}`, type]));
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option') continue;
    // `-var-file`, as Terraform spells it, is read as a run of one-letter flags.
    const flag = args[token.index]?.split('=')[0] ?? token.rawName;
    const type = flags.get(flag);
    if (!type) throw new UsageError(didYouMean('flag', flag, [...flags.keys(), '--help']));
    if (type === 'boolean' && token.value !== undefined) throw new UsageError(`${flag} takes no value.`);
    const tookNextFlag = !token.inlineValue && token.value?.startsWith('-');
    if (type === 'string' && (!token.value || tookNextFlag)) throw new UsageError(`${flag} needs a value.`);
  }
  return parseArgs({ args, options, allowPositionals: true });
}

export function parseChoiceFlag<const Choice extends string>(
  flag: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (value === undefined) return undefined;
  const choice = choices.find((known) => known === value);
  if (choice) return choice;
  const all = choices.length > 1 ? ` It takes ${formatList(choices, 'or')}.` : '';
  throw new UsageError(didYouMean(flag, value, choices) + all);
}
