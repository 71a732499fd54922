import { describe, expect, test } from '@jest/globals';
import { addonResource } from '../support/managed-addons.ts';
import { CONVERSIONS, requiring } from '../support/provider-syntax.ts';
import { release, setBlocks } from '../support/releases.ts';
import { fixed, workspace } from './support/workspace.ts';

/** Terraform must refuse the files as they are, and take them once fixed, with nothing left for `fmt` to do. */
async function expectMended(files, major, refusal) {
  const root = await workspace(files, { major });
  await root.run('fmt', '-check', '-diff');
  await expect(root.run('validate')).rejects.toThrow(refusal);
  await root.write(await fixed(files));
  await root.run('fmt', '-check', '-diff');
  expect(await root.run('validate')).toContain('The configuration is valid');
}

describe.each([2, 3])('Helm provider %i', (major) => {
  test('takes every conversion to its syntax', () => {
    const conversions = CONVERSIONS.filter((conversion) => conversion.major === major);
    const files = conversions.map(({ from }, at) => [`${at}.tf`, from.replace('" "app" {', `" "app${at}" {`)]);
    const versions = requiring('helm', `~> ${major}.0`);
    return expectMended(
      { ...Object.fromEntries(files), 'versions.tf': versions },
      major,
      /Unsupported (?:block type|argument)/,
    );
  });
});

test('a conversion and the fixes inside it go together', () => {
  const sets = setBlocks({ 'nodeSelector.kubernetes.io/os': 'linux', 'nodeSelector.spot': true });
  const files = { 'versions.tf': requiring('helm', '~> 3.0'), 'main.tf': release('metrics-server', '3.11.x', sets) };
  return expectMended(files, 3, /Unsupported block type/);
});

test("AWS provider 6 takes a managed add-on's conflict settings", () => {
  const old = addonResource('vpc-cni', {
    resolve_conflicts: '"OVERWRITE"',
    configuration_values: 'jsonencode({ enableNetworkPolicy = true })',
  });
  const preserving = addonResource('kube-proxy', { resolve_conflicts_on_create: '"PRESERVE"' });
  const files = {
    'versions.tf': requiring('aws', '~> 6.0'),
    'cni.tf': old,
    'proxy.tf': preserving.replace('"this"', '"proxy"'),
  };
  return expectMended(files, 3, /resolve_conflicts/);
});
