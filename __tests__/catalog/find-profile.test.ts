import { readdirSync } from 'node:fs';
import { findManagedFacts, findProfile, findPublishedProfile, PROFILES } from '../../src/catalog/find-profile.ts';
import type { ChartResolution } from '../../src/catalog/types.ts';

function release(name: string, source: ChartResolution['source'], id?: string): Parameters<typeof findProfile>[0] {
  const chart = { id, name, repository: '', releases: [], groupReleasesByPath: () => [] };
  return { kind: 'helm', name, chart: { name, source, chart, version: { kind: 'unpinned', releases: [] } } };
}

describe('the list of profiles', () => {
  it('has one profile for each file, named like the file', () => {
    const files = readdirSync('src/catalog/profiles').filter((file) => file !== 'index.ts');
    expect(PROFILES.map(({ name }) => `${name}.ts`).toSorted()).toEqual(files.toSorted());
  });

  it('gives each chart to one profile', () => {
    const ids = PROFILES.flatMap(({ charts = [] }) => charts.map(({ publisher, name }) => `${publisher}/${name}`));
    expect(ids).toEqual([...new Set(ids)]);
  });
});

describe('finding a profile', () => {
  it('joins a chart and a managed add-on whose names differ', () => {
    expect(findProfile(release('aws-vpc-cni', 'catalog', 'aws/aws-vpc-cni'))?.name).toBe('vpc-cni');
    expect(findProfile({ kind: 'managed', name: 'vpc-cni' })?.name).toBe('vpc-cni');
  });

  it("prefers a chart's id to its name", () => {
    expect(findProfile(release('karpenter', 'catalog', 'istio/base'))?.name).toBe('istio');
  });

  it('matches a local chart by name, unless a published one is asked for', () => {
    expect(findProfile(release('karpenter', 'local'))?.name).toBe('karpenter');
    expect(findPublishedProfile(release('karpenter', 'local'))).toBeUndefined();
  });

  it('gives managed facts only to the managed add-on under its own name', () => {
    expect(findManagedFacts({ kind: 'managed', name: 'vpc-cni' })?.account?.name).toBe('aws-node');
    expect(findManagedFacts({ kind: 'managed', name: 'aws-vpc-cni' })).toBeUndefined();
    expect(findManagedFacts(release('coredns', 'catalog', 'coredns/coredns'))).toBeUndefined();
  });

  it.each([undefined, 'constructor', 'unheard-of'])('finds nothing for the name %s', (name) => {
    expect(findProfile({ kind: 'managed', name })).toBeUndefined();
    expect(findManagedFacts({ kind: 'managed', name })).toBeUndefined();
  });
});
