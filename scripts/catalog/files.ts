import { filterByConstraint } from '../../src/catalog/constraint.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';
import { cloneReader } from './from-clones.ts';
import { releasesOf } from './releases.ts';
import { isNamed } from './source.ts';
import { CHART_SOURCES } from './sources.ts';

/** The files of one of the catalog's charts, from a folder of clones. `version` may be a range: the newest is taken. */
export async function chartFiles(clones: string, name: string, version = '*'): Promise<ChartFiles> {
  const source = CHART_SOURCES.find((candidate) => isNamed(candidate, name));
  if (!source) throw new Error(`${name} is not in the source list.`);
  const reader = cloneReader(clones);
  try {
    const releases = releasesOf(await reader.read(source));
    const files = await filterByConstraint(releases, version).at(-1)?.files();
    if (!files) throw new Error(`The files of ${name} ${version} are not in ${clones}.`);
    return files;
  } finally {
    await reader.close();
  }
}
