import { expect, test } from '@jest/globals';
import { addonResource } from '../../support/managed-addons.ts';
import { scanFiles } from '../../support/scan.ts';

const cluster = (version) => `resource "aws_eks_cluster" "shop" {\n  name = "shop"\n  version = "${version}"\n}\n`;
const LATEST = `data "aws_eks_addon_version" "this" {
  addon_name         = "coredns"
  kubernetes_version = aws_eks_cluster.shop.version
  most_recent        = true
}
`;
// Only later builds of the add-on take this key.
const configured = { configuration_values: 'jsonencode({ autoScaling = { enabled = true } })' };
const replicated = { configuration_values: 'jsonencode({ replicaCount = 3 })' };
const lookedUp = { ...configured, addon_version: 'data.aws_eks_addon_version.this.version' };

test.each([
  ['no configuration', addonResource('coredns'), 'full'],
  ['a key that all versions for the cluster take', cluster('1.34') + addonResource('coredns', replicated), 'full'],
  ['a key that only some of them take', cluster('1.29') + addonResource('coredns', configured), 'partial'],
  ['the same key with the latest version', cluster('1.29') + LATEST + addonResource('coredns', lookedUp), 'full'],
  ['a cluster newer than the data', cluster('1.99') + addonResource('coredns', configured), 'partial'],
  ['an unknown version', `variable "it" {}\n${addonResource('coredns', { addon_version: 'var.it' })}`, 'partial'],
])('an unpinned add-on with %s', async (_, text, checked) => {
  const { addons } = await scanFiles({ 'main.tf': text });
  expect(addons).toMatchObject([{ checked }]);
});
