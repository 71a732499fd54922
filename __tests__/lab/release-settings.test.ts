// Settings of a release that rules report as fatal, given to the real Helm providers.
import { describe, expect, test } from '@jest/globals';
import { useChartRepository } from './support/chart-repository.ts';
import { useCluster } from './support/cluster.ts';
import { MAJORS } from './support/tools.ts';
import { workspace } from './support/workspace.ts';

const cluster = useCluster();
const repository = useChartRepository('empty', {
  '1.0.0': { 'Chart.yaml': 'apiVersion: v2\nname: empty\nversion: 1.0.0\n' },
});

describe.each(MAJORS)('Helm provider %i', (major) => {
  async function apply(name: string, version: string, otherFiles = {}): Promise<string> {
    const release = `resource "helm_release" "this" {
name = "${name}-${major}"
repository = "${repository.url}"
chart = "empty"
version = "${version}"
}
`;
    return (await workspace({ 'main.tf': release, ...otherFiles }, { cluster, major })).apply();
  }

  test('refuses an empty version from 3 on', async () => {
    const outcome = await apply('no-version', '').catch(String);
    expect(outcome).toMatch(major === 3 ? /Planned version is different/ : /Apply complete/);
  });

  test('takes a folder that is named like the chart for the chart', async () => {
    await expect(apply('folder', '1.0.0', { 'empty/values.yaml': 'a: 1\n' })).rejects.toThrow(/Chart\.yaml/);
  });

  test('refuses an underscore in the name', async () => {
    await expect(apply('under_score', '1.0.0')).rejects.toThrow(/invalid release name/);
  });
});
