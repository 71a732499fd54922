import type { Snapshot } from '../../src/snapshot/snapshot.ts';
import { isTerragruntEntry } from '../../src/sources/terragrunt/paths.ts';
import { TerragruntProject } from '../../src/sources/terragrunt/project.ts';

export const loadUnits = (snapshot: Snapshot) =>
  new TerragruntProject(snapshot, snapshot.paths().filter(isTerragruntEntry), {}).units;

export const unitFile = (source: string, rest = '') => `terraform {\n  source = "${source}"\n}\n${rest}\n`;

export const include = (label: string, path: string, more = '') =>
  `include "${label}" {\n  path = ${path}\n  ${more}\n}\n`;
