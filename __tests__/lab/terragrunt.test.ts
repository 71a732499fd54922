// Compares our evaluation of Terragrunt files with `terragrunt render`.
import { expect, test } from '@jest/globals';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';
import { toPlain } from '../../src/value/access.ts';
import { folderWith, git } from '../support/cli.ts';
import { include, loadUnits } from '../support/terragrunt.ts';
import { runTool } from './support/tools.ts';

const PATHS = `{
  dir = get_terragrunt_dir(), original = get_original_terragrunt_dir(), parent = get_parent_terragrunt_dir()
  to = path_relative_to_include(), from = path_relative_from_include(), text = file("name.txt")
  root = get_repo_root(), up = get_path_to_repo_root(), down = get_path_from_repo_root()
  found = find_in_parent_folders("name.txt"), fallback = find_in_parent_folders("absent.txt", "none")
}`;
const ROOT = 'find_in_parent_folders("root.hcl")';
const OWN = 'inputs = { shared = { list = [2], map = { b = 2 }, text = "unit", gone = null }, own = true }';
const SHARED = {
  'name.txt': 'root',
  'root.hcl': `locals { region = "eu-west-1" }
inputs = { shared = { list = [1], map = { a = 1 }, text = "root", gone = 1, kept = 1 }, paths = ${PATHS} }`,
  'common/name.txt': 'common',
  'common/more.hcl': `locals { paths = ${PATHS} }\ninputs = { shared = { list = [3], map = { c = 3 } }, more = 1 }`,
  'live/a/name.txt': 'unit',
  'live/a/extra.tfvars': 'size = 3\nnames = ["a"]\n',
};
const withUnit = (text: string) => ({ ...SHARED, 'live/a/terragrunt.hcl': text });
const strategy = (name: string) => `merge_strategy = "${name}"`;
const twoIncludes = (first: string, second: string) =>
  withUnit(include('root', ROOT, strategy(first)) + include('more', '"../../common/more.hcl"', strategy(second)) + OWN);

const STACKS = {
  ...SHARED,
  'units/app/name.txt': 'template',
  'units/app/terragrunt.hcl': `${include('root', ROOT)}inputs = { name = values.name, size = try(values.size, 1), own = ${PATHS} }`,
  'stacks/pair/terragrunt.stack.hcl': `unit "app" {
  source = "\${get_repo_root()}/units/app"
  path   = "inner/app"
  values = { name = "\${values.prefix}-app" }
}`,
  'live/terragrunt.stack.hcl': `locals { name = "shop" }
unit "app" {
  source = "../units/app"
  path   = "app"
  values = { name = local.name, size = 2 }
}
unit "beside" {
  source                  = "../units/app"
  path                    = "beside"
  values                  = { name = "beside" }
  no_dot_terragrunt_stack = true
}
stack "pair" {
  source = "../stacks/pair"
  path   = "pair"
  values = { prefix = local.name }
}`,
};

test.each<[string, Record<string, string>, number]>([
  ['a shallow merge', withUnit(include('root', ROOT) + OWN), 1],
  ['a deep merge', withUnit(include('root', ROOT, strategy('deep')) + OWN), 1],
  ['two deep merges', twoIncludes('deep', 'deep'), 1],
  ['a deep merge before a shallow one', twoIncludes('deep', 'shallow'), 1],
  ['a shallow merge before a deep one', twoIncludes('shallow', 'deep'), 1],
  [
    'an exposed include that is not merged',
    withUnit(`${include('root', ROOT, `${strategy('no_merge')}\n  expose = true`)}
inputs = { region = include.root.locals.region, text = include.root.inputs.shared.text, paths = ${PATHS} }`),
    1,
  ],
  [
    'an include without a label',
    withUnit(`include {\n  path = ${ROOT}\n  expose = true\n}\ninputs = { region = include.locals.region }`),
    1,
  ],
  [
    'files that are read',
    withUnit(`locals { more = read_terragrunt_config("../../common/more.hcl") }
feature "ha" { default = true }
inputs = merge(local.more.inputs, local.more.locals, jsondecode(read_tfvars_file("extra.tfvars")), {
  absent = read_terragrunt_config("absent.hcl", { inputs = { a = 1 } }).inputs
  tried  = try(read_terragrunt_config(find_in_parent_folders("absent.hcl")).locals, "none")
  ha     = feature.ha.value
})`),
    1,
  ],
  ['stacks', STACKS, 3],
])(
  '%s',
  async (name, files, count) => {
    const root = realpathSync(folderWith(files));
    git(root, 'init', '--quiet');
    const terragrunt = (folder: string, ...args: string[]) =>
      runTool('terragrunt', args, { folder: join(root, folder), from: 'terragrunt' });
    if (name === 'stacks') await terragrunt('live', 'stack', 'generate');

    const units = loadUnits(Snapshot.of(createMemoryStore(files)));
    expect(units).toHaveLength(count);
    for (const { folder, config } of units) {
      const rendered = (await terragrunt(folder, 'render', '--format', 'json')).replaceAll(root, '/repository');
      expect(toPlain(config.inputs())).toEqual(JSON.parse(rendered).inputs);
    }
  },
  60_000,
);
