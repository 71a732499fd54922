// Generates repositories in which several roots share modules, values files and var files.
import fc from 'fast-check';
import { release } from '../support/releases.ts';

/** Keys of metrics-server. The chart ignores all but the first two. */
const SETTINGS = [
  ['replicas', '2'],
  ['priorityClassName', '"high"'],
  ['replicaCount', '3'],
  ['nodeselector', '{ "pool": "system" }'],
  ['controller', '{ "revisionHistoryLimit": 1, "schedulerName": "other" }'],
];
const settings = fc.shuffledSubarray(SETTINGS, { minLength: 1, maxLength: 3 });

const root = fc.record({
  modules: fc.subarray([0, 1]),
  /** Where its own release gets its values, if it has one. */
  values: fc.constantFrom('none', 'inline', 'shared-file', 'var-files'),
  settings,
  environments: fc.subarray(['dev', 'prod']),
});

export const monorepo = fc.record({
  roots: fc.array(root, { minLength: 2, maxLength: 4 }),
  modules: fc.tuple(settings, settings),
  shared: settings,
});

const object = (entries) => `{\n${entries.map(([key, value]) => `    ${key} = ${value}\n`).join('')}  }`;
const metrics = (values, label) => release('metrics-server', '3.12.2', `  values = [${values}]`, label);

/** With `reversed`, every map and every list of blocks is written in the opposite order. */
export function filesOf({ roots, modules, shared }, reversed = false): Record<string, string> {
  const ordered = (items) => (reversed ? items.toReversed() : items);
  const map = (entries) => object(ordered(entries).map(([key, value]) => [key, reversed ? reverseKeys(value) : value]));
  const files = {
    'values/shared.yaml': ordered(shared)
      .map(([key, value]) => `${key}: ${value}\n`)
      .join(''),
  };
  for (const [index, entries] of modules.entries()) {
    files[`modules/m${index}/main.tf`] = metrics(`yamlencode(${map(entries)})`, 'shared');
  }
  for (const [index, each] of roots.entries()) {
    const blocks = [
      'variable "values" {\n  default = {}\n}\n',
      ...each.modules.map((module) => `module "m${module}" {\n  source = "../../modules/m${module}"\n}\n`),
    ];
    const values = {
      inline: `yamlencode(${map(each.settings)})`,
      'shared-file': 'file("${path.module}/../../values/shared.yaml")',
      'var-files': 'yamlencode(var.values)',
    }[each.values];
    if (values) blocks.push(metrics(values, 'own'));
    files[`clusters/c${index}/main.tf`] = ordered(blocks).join('\n');
    for (const name of each.environments)
      files[`clusters/c${index}/${name}.tfvars`] = `values = ${map(each.settings)}\n`;
  }
  return files;
}

function reverseKeys(json: string): string {
  const value = JSON.parse(json);
  return typeof value === 'object' ? JSON.stringify(Object.fromEntries(Object.entries(value).toReversed())) : json;
}
