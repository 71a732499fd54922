// What the `extra_arguments` of a unit add to its variables: var files, `-var` and `TF_VAR_` settings.
import { possibleValues, textOf } from '../../value/access.ts';
import { listEntries, listItems } from '../../value/collections.ts';
import { FlatText, HOLE } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { TerragruntConfig } from './config.ts';
import { blockLabel, blockValue, type FileBlock } from './file.ts';

export interface ExtraArguments {
  /** As written, in the order Terraform loads them. */
  readonly varFiles: readonly { readonly path: string; readonly isOptional: boolean }[];
  /** The variables that `-var` or `TF_VAR_` sets. */
  readonly overridden: ReadonlySet<string>;
  /** Some var file, or some argument that may set a variable, is not known. */
  readonly isPartial: boolean;
}

function appliesToDeployment(block: FileBlock): boolean {
  const { items, hidden } = listItems(blockValue(block, 'commands'));
  return hidden !== undefined || items.some((command) => ['plan', 'apply', undefined].includes(textOf(command)));
}

/** An item that may be absent, or may be one of several, counts as unknown. */
function listTexts(list: Value | undefined): string[] {
  const { items, hidden } = listItems(list);
  const texts = items.map((item) => (item.conditional ? HOLE : '') + new FlatText(item).text);
  const isKnown = hidden === undefined && (!list || possibleValues(list).length === 1);
  return isKnown ? texts : [...texts, HOLE];
}

export function readExtraArguments(config: TerragruntConfig): ExtraArguments {
  const all = config
    .blocks('terraform')
    .flatMap(({ file, syntax }) =>
      syntax.body.blocks
        .filter(({ type }) => type.name === 'extra_arguments')
        .map((nested) => ({ file, syntax: nested })),
    );
  const varFiles: { path: string; isOptional: boolean }[] = [];
  const overridden = new Set<string>();
  let isPartial = false;
  const addVarFile = (path: string, isOptional: boolean): void => {
    if (path.includes(HOLE)) isPartial = true;
    else varFiles.push({ path, isOptional });
  };

  for (const block of [...new Map(all.map((each) => [blockLabel(each), each])).values()].filter(appliesToDeployment)) {
    const words = listTexts(blockValue(block, 'arguments'));
    for (const [at, word] of words.entries()) {
      const [, flag, value = words[at + 1] ?? ''] = /^--?(var|var-file)(?:=(.*))?$/s.exec(word) ?? [];
      if (flag === 'var-file') addVarFile(value, false);
      else if (flag === 'var') overridden.add(value.split('=')[0] ?? '');
      else isPartial ||= word.startsWith(HOLE);
    }
    for (const path of listTexts(blockValue(block, 'required_var_files'))) addVarFile(path, false);
    for (const path of listTexts(blockValue(block, 'optional_var_files'))) addVarFile(path, true);
    for (const { key } of listEntries(blockValue(block, 'env_vars')).items) {
      if (key.value.startsWith('TF_VAR_')) overridden.add(key.value.slice('TF_VAR_'.length));
    }
  }
  return { varFiles, overridden, isPartial };
}
