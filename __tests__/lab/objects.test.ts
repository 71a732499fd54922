// Compares our verdict on objects with that of a server-side dry run with strict field validation.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Agent, request } from 'undici';
import { readCrdReleases, type Crd } from '../../scripts/api-schemas/crds.ts';
import { SchemaTable, type OpenApiSchema } from '../../scripts/api-schemas/schema-table.ts';
import { CRD_SOURCES } from '../../scripts/api-schemas/sources.ts';
import { validateObject } from '../../src/analysis/schemas/validate.ts';
import { createSchemaLoader } from '../../src/catalog/apis/apis.ts';
import type { Schema } from '../../src/catalog/apis/format.ts';
import { openCatalog } from '../../src/catalog/catalog.ts';
import { once } from '../../src/util/memoize.ts';
import { fromPlain } from '../../src/value/access.ts';
import { useCluster } from './support/cluster.ts';
import { Mutator } from './support/object-mutations.ts';
import { BUILT_IN_OBJECTS, CUSTOM_OBJECTS, WIDGET, WIDGET_CRD } from './support/seed-objects.ts';

const TRIALS_PER_OBJECT = 150;

const cluster = useCluster();
const { apis } = openCatalog();
const dispatcher = once(() => new Agent({ connect: { ca: readFileSync(cluster.connection.certificateFile) } }));

interface Subject {
  readonly seed: any;
  readonly ours: Schema;
  /** Undefined for Kubernetes' own kinds. */
  readonly theirs?: OpenApiSchema;
}

const groupOf = ({ apiVersion }): string => apiVersion.split('/').slice(0, -1).join();

/** Makes the request that `kubectl create --dry-run=server` makes, without a process for each object. */
async function call(path: string, body?: object): Promise<{ accepted: boolean; answer: any }> {
  const { host, token } = cluster.connection;
  const response = await request(`${host}${path}`, {
    dispatcher: dispatcher(),
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  return { accepted: response.statusCode < 300, answer: await response.body.json() };
}

async function findDryRunPath(seed): Promise<string> {
  const api = `${groupOf(seed) ? '/apis' : '/api'}/${seed.apiVersion}`;
  const { name, namespaced } = (await call(api)).answer.resources.find(({ kind }) => kind === seed.kind);
  return `${api}${namespaced ? '/namespaces/default' : ''}/${name}?dryRun=All&fieldValidation=Strict`;
}

async function install(crds: Crd[]): Promise<void> {
  await cluster.apply(crds);
  await cluster.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
}

async function compare(subjects: Subject[]) {
  const mutator = new Mutator(
    fc.sample(fc.noBias(fc.nat()), { seed: 14, numRuns: subjects.length * TRIALS_PER_OBJECT * 8 }),
  );
  const tally = { accepted: 0, refused: 0, falseAlarms: [], missed: [] };
  for (const { seed, ours, theirs } of subjects) {
    const path = await findDryRunPath(seed);
    expect((await call(path, seed)).answer.message).toBeUndefined();
    let valid = seed;
    for (let trial = 0; trial < TRIALS_PER_OBJECT; trial++) {
      const grows = theirs !== undefined && trial % 3 === 0;
      const { object, change } = grows
        ? { object: mutator.grow(valid, theirs), change: 'add' }
        : mutator.mutate(valid, theirs);
      // The tool chooses the URL from the namespace, and fails by itself without a name.
      const { name, namespace = 'default' } = object.metadata ?? {};
      if (!name || namespace !== 'default') continue;

      const { accepted, answer } = await call(path, object);
      const faults = validateObject(fromPlain(object), ours, {
        group: groupOf(seed),
        kind: seed.kind,
        isBuiltIn: !theirs,
      });
      tally[accepted ? 'accepted' : 'refused']++;
      if (accepted && grows) valid = object;
      const found = faults.map((fault) => `${fault.kind} ${fault.path.join('.')}`);
      if (accepted && found.length > 0) tally.falseAlarms.push(`${seed.kind}, ${change}: ${found.join(', ')}`);
      if (!accepted && found.length === 0)
        tally.missed.push(`${seed.kind}, ${change}: ${answer.message.slice(0, 240)}`);
    }
  }
  return tally;
}

async function expectAgreement(label: string, subjects: Subject[]) {
  const { accepted, refused, falseAlarms, missed } = await compare(subjects);
  const caught = refused - missed.length;
  const summary = `${label}: ${accepted} accepted with ${falseAlarms.length} reported, ${caught} of ${refused} refusals caught`;
  process.stdout.write(`${[summary, ...(process.env.SHOW_MISSES ? missed : [])].join('\n')}\n`);
  expect(falseAlarms).toEqual([]);
  expect(accepted).toBeGreaterThan(refused / 5);
  expect(caught / refused).toBeGreaterThanOrEqual(0.9);
}

const findServerSchema = ({ spec }: Crd, { apiVersion }): OpenApiSchema =>
  spec.versions.find(({ name }) => apiVersion.endsWith(`/${name}`)).schema.openAPIV3Schema;

test("Kubernetes' own kinds", async () => {
  const { minor } = (await call('/version')).answer;
  const release = apis.findSources('')[0].releases.find(({ version }) => version === `1.${minor}`);
  const subjects = BUILT_IN_OBJECTS.map((seed) => ({ seed, ours: release.findSchema(seed.apiVersion, seed.kind) }));
  await expectAgreement('Built-in kinds', subjects);
});

test('every kind that the server can create is served according to our facts', async () => {
  const { minor } = (await call('/version')).answer;
  const release = apis.findSources('')[0].releases.find(({ version }) => version === `1.${minor}`);
  const groups = (await call('/apis')).answer.groups.filter(({ name }) => name !== WIDGET_CRD.spec.group);
  const unknown = [];
  for (const apiVersion of [
    'v1',
    ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion)),
  ]) {
    const { resources } = (await call(apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`)).answer;
    const kinds = resources.filter(({ name, verbs }) => !name.includes('/') && verbs.includes('create'));
    unknown.push(...kinds.filter(({ kind }) => !release.findSchema(apiVersion, kind)).map(({ kind }) => kind));
  }
  expect(unknown).toEqual([]);
});

test('a CRD with every feature of a schema', async () => {
  await install([WIDGET_CRD]);
  const [table, theirs] = [new SchemaTable(), findServerSchema(WIDGET_CRD, WIDGET)];
  const position = table.addCustomResource(theirs);
  const subject = { seed: WIDGET, theirs, ours: createSchemaLoader(table.nodes)(position) };
  await expectAgreement('Test CRD', [subject, subject, subject]);
});

const clones = process.env.CATALOG_CLONES;

(clones ? test : test.skip)('the newest real CRDs, against the facts in catalog/apis', async () => {
  const subjects: Subject[] = [];
  for (const seed of CUSTOM_OBJECTS) {
    const release = apis.findSources(groupOf(seed))[0].releases.at(-1);
    const source = CRD_SOURCES.find(({ id }) => id === release.source.id);
    for await (const { crds } of readCrdReleases(clones, { ...source, since: release.version })) {
      const crd = (await crds()).find(({ spec }) => spec.group === groupOf(seed) && spec.names.kind === seed.kind);
      // The templates of a chart's labels and conversion webhook were blanked.
      const { name, annotations } = crd['metadata'];
      const approval = annotations?.['api-approved.kubernetes.io'];
      const metadata = { name, annotations: approval && { 'api-approved.kubernetes.io': approval } };
      await install([{ ...crd, metadata, spec: { ...crd.spec, conversion: undefined } } as Crd]);
      subjects.push({
        seed,
        theirs: findServerSchema(crd, seed),
        ours: release.findSchema(seed.apiVersion, seed.kind),
      });
      break;
    }
  }
  await expectAgreement('Real CRDs', subjects);
});
