// `npm run catalog:apis -- CLONES`: see docs/catalog.md.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KUBERNETES, VALUE_SECTIONS, type ApiFile, type ApiIndexFile } from '../../src/catalog/apis/format.ts';
import { packagePath } from '../../src/product.ts';
import { Clone } from '../catalog/git.ts';
import { buildBuiltInApis, GO_TYPES_SOURCE, OPENAPI_SOURCE, readDefinitions } from './built-in-apis.ts';
import { readCrdReleases, type Crd } from './crds.ts';
import { CustomApiBuilder } from './custom-apis.ts';
import { CRD_SOURCES, type CrdSource } from './sources.ts';
import { buildValueSections } from './value-sections.ts';

/** A version whose CRDs cannot be read is left out, which makes it unknown to the scanner. */
async function readSource(clones: string, source: CrdSource): Promise<Map<string, Crd[]>> {
  const releases = new Map<string, Crd[]>();
  for await (const release of readCrdReleases(clones, source)) {
    try {
      const crds = await release.crds();
      if (crds.length === 0) throw new Error('It has no CRDs.');
      releases.set(release.version, crds);
    } catch (error) {
      console.error(`${source.id} ${release.version} is left out. ${String(error).split('\n')[0]}`);
    }
  }
  if (releases.size === 0) throw new Error(`No version of ${source.id} has CRDs.`);
  console.error(`${source.id}: ${releases.size} versions`);
  return releases;
}

/** One kind or schema a line, so that a refresh can be read as a diff. */
function printApiFile({ sources, schemas }: ApiFile): string {
  const printedSources = JSON.stringify(sources).replaceAll(/("[\w./-]+":\[\[)/g, '\n$1');
  return `{"sources":${printedSources},\n"schemas":[\n${schemas.map((node) => JSON.stringify(node)).join(',\n')}\n]}`;
}

const [clones] = process.argv.slice(2);
if (!clones) throw new Error('Usage: npm run catalog:apis -- CLONES');

const [client, goTypes] = [Clone.in(clones, OPENAPI_SOURCE), Clone.in(clones, GO_TYPES_SOURCE)];
const documents = await readDefinitions(client).finally(() => client.close());
const builtIn = await buildBuiltInApis(documents, goTypes).finally(() => goTypes.close());

const builder = new CustomApiBuilder();
for (const source of CRD_SOURCES) builder.addSource(source.id, await readSource(clones, source));
const custom = builder.files();

const builtInKinds = Object.values(builtIn.sources).flatMap(({ kinds }) => Object.keys(kinds));
const index: ApiIndexFile = {
  builtInGroups: [...new Set(builtInKinds.map((key) => key.split('/').slice(0, -2).join()))],
  customGroups: [...custom.keys()].toSorted(),
};

const folder = packagePath('catalog/apis');
const write = (name: string, text: string): void => writeFileSync(join(folder, `${name}.json`), `${text}\n`);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
write('index', JSON.stringify(index, undefined, 1));
write(VALUE_SECTIONS, JSON.stringify(buildValueSections([...documents.values()].at(-1) ?? {})));
for (const [name, file] of [[KUBERNETES, builtIn] as const, ...custom]) write(name, printApiFile(file));
