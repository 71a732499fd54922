import { describe, expect, test } from '@jest/globals';
import { judgeInstall } from '../../../src/analysis/upgrades/standing.ts';
import { findStepBeforeLeaving, listRequiredStops } from '../../../src/analysis/upgrades/stops.ts';
import { satisfiesHelmConstraint } from '../../../src/catalog/constraint.ts';
import { PROFILES } from '../../../src/catalog/find-profile.ts';
import { modelOf } from '../../support/model.ts';
import { clusterOn, releaseOf } from '../../support/upgrades.ts';

const installOf = (...release: Parameters<typeof releaseOf>): any =>
  modelOf(clusterOn('1.31') + releaseOf(...release)).installs[0];
const releaseAt = (install, version) => install.chart.chart.releases.find((each) => each.version === version);

describe('judgeInstall', () => {
  test.each([
    ['1.31', undefined, 'works'],
    ['1.32', undefined, 'fails'],
    ['1.32', '1.1.2', 'untested'],
    ['1.32', '1.2.1', 'works'],
    ['1.32', '99.0.0', 'unknown'],
  ])('Karpenter 1.1.1 on %s, as version %s: %s', (kubernetes, version, verdict) => {
    const install = installOf('karpenter', '1.1.1');
    expect(judgeInstall(install, kubernetes, install.catalog, version).verdict).toBe(verdict);
  });

  test("an image tag that is made from the cluster's version moves with it", () => {
    const install = installOf('cluster-autoscaler', '9.35.0', 'image = { tag = "v${aws_eks_cluster.main.version}.0" }');
    expect(judgeInstall(install, '1.32', install.catalog).verdict).toBe('works');
    expect(judgeInstall(install, '1.33', install.catalog)).toMatchObject({ verdict: 'fails', basis: 'permission' });
  });
});

describe('required stops', () => {
  const stopsOf = (install, to) =>
    listRequiredStops(install, install.chart.version.releases[0], releaseAt(install, to)).map(
      ({ release }) => /\d+\.\d+/.exec(release.version)?.[0],
    );

  test("Karpenter's way to 1.x", () => {
    expect(stopsOf(installOf('karpenter', 'v0.31.0'), '1.2.1')).toEqual(['0.32', '0.37', '1.0']);
    expect(stopsOf(installOf('karpenter', '1.0.5'), '1.2.1')).toEqual(['1.0']);
    expect(stopsOf(installOf('karpenter', '1.0.6'), '1.2.1')).toEqual([]);
  });

  test('the work that is due before leaving a stop', () => {
    const install = installOf('karpenter', '0.36.2');
    const from = releaseAt(install, '0.36.2');
    expect(findStepBeforeLeaving(install, from, releaseAt(install, '1.0.2'))).toMatch(/v1 migration/);
    expect(findStepBeforeLeaving(install, from, releaseAt(install, '0.37.0'))).toBeUndefined();
  });

  test('Istio goes one minor at a time', () => {
    expect(stopsOf(installOf('istiod', '1.22.0'), '1.25.0')).toEqual(['1.23', '1.24']);
  });
});

test('every row of a compatibility table is a range that can be parsed', () => {
  const ranges = PROFILES.flatMap(({ compatibility }) => compatibility?.supported ?? []).map(([versions]) => versions);
  const samples = (range: string) => ['0.0.1', ...(range.match(/\d+(?:\.\d+)*/g) ?? [])];
  expect(ranges.filter((range) => !samples(range).some((version) => satisfiesHelmConstraint(version, range)))).toEqual(
    [],
  );
});
