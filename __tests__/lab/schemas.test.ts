// Needs CATALOG_CLONES: the folder of clones that docs/dev/catalog.md describes.
import { afterAll, expect, test } from '@jest/globals';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { chartFiles } from '../../scripts/catalog/files.ts';
import { Clone } from '../../scripts/catalog/git.ts';
import { ADDON_SOURCE } from '../../scripts/catalog/sources.ts';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { deriveAddonSchemaFacts } from '../../src/helm/schema/facts.ts';
import { createValuesSchema } from '../../src/helm/schema/schema.ts';
import { fromPlain } from '../../src/value/access.ts';

const clones = process.env.CATALOG_CLONES ?? '';
const catalog = openCatalog();
const addons = Clone.in(clones, ADDON_SOURCE);
const SAMPLES = [null, true, 1, 1.5, 'text', [], ['text'], [{ invented: 1 }], {}, { invented: 1 }];
const totals = { schemas: 0, probes: 0, refusedByAjv: 0, refusedByUs: 0 };

afterAll(() => {
  addons.close();
  console.info(totals);
});

/** Sets each key that the schema names to each sample, and returns the values that we refuse and ajv accepts. */
function falseAlarms(json, schema) {
  const { $schema: _, ...body } = JSON.parse(json);
  const accepts = new Ajv2019({
    strict: false,
    validateSchema: false,
    validateFormats: false,
    unicodeRegExp: false,
  }).compile(body);
  const paths = [[], ...(schema?.keys() ?? []).map(({ path }) => path)];
  const probes = paths.flatMap((path) =>
    SAMPLES.map((sample) => path.reduceRight((inner, key) => ({ [key]: inner }), sample)),
  );
  const refused = probes.filter((probe) => schema?.violations(fromPlain(probe)).length);
  totals.schemas++;
  totals.probes += probes.length;
  totals.refusedByAjv += probes.filter((probe) => !accepts(probe)).length;
  totals.refusedByUs += refused.length;
  return refused.filter((probe) => accepts(probe));
}

test.each(catalog.addonNames())('every schema of the add-on %s', async (name) => {
  const schemas = new Map();
  for (const release of catalog.addon(name).releases) {
    const json = (await addons.read(`HEAD:data/${name}/configurations/${release.version}.json`))?.toString().trim();
    if (json?.startsWith('{')) schemas.set(json, release.schema());
  }
  expect([...schemas].flatMap(([json, schema]) => falseAlarms(json, schema))).toEqual([]);
});

test.each(['aws-ebs-csi-driver', 'cert-manager', 'cilium', 'external-dns', 'external-secrets', 'prometheus', 'velero'])(
  'the newest schema of the chart %s',
  async (name) => {
    const json = Buffer.from((await chartFiles(clones, name)).get('values.schema.json')).toString();
    const schema = createValuesSchema(deriveAddonSchemaFacts(JSON.parse(json)));
    expect(schema.keys().length).toBeGreaterThan(10);
    expect(falseAlarms(json, schema)).toEqual([]);
  },
);
