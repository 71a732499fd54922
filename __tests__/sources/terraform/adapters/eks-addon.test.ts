import { expect, test } from '@jest/globals';
import { modelOf, onlyInstall, plain, UNKNOWNS } from '../../../support/model.ts';

const addon = (body: string) => `${UNKNOWNS}
resource "aws_eks_addon" "this" {
  cluster_name = "shop"
  ${body}
}`;

test('reads a managed add-on', () => {
  const install = onlyInstall(
    addon(`addon_name = "coredns"
      addon_version = "v1.11.4-eksbuild.2"
      configuration_values = jsonencode({ replicaCount = 3 })
      resolve_conflicts_on_update = "PRESERVE"
      service_account_role_arn = "arn:role"
      preserve = true
      pod_identity_association {
        service_account = "dns"
        role_arn = "arn:other"
      }`),
  );
  expect(install).toMatchObject({
    kind: 'managed',
    name: 'coredns',
    addon: { name: 'coredns' },
    version: { value: 'v1.11.4-eksbuild.2' },
    resolveConflicts: { legacy: undefined, onUpdate: { value: 'PRESERVE' } },
    roleArn: { value: 'arn:role' },
    preserve: { value: true },
    podIdentities: { items: [{ serviceAccount: { value: 'dns' }, roleArn: { value: 'arn:other' } }] },
  });
  expect(plain(install.values.effective)).toEqual({ replicaCount: 3 });
});

test('lists each instance', () => {
  const { installs } = modelOf(addon('for_each = toset(["vpc-cni", "coredns"])\naddon_name = each.key'));
  expect(installs.map(({ name }) => name)).toEqual(['coredns', 'vpc-cni']);
});

test('lists one for an unknown for_each', () => {
  expect(onlyInstall(addon('for_each = var.other\naddon_name = each.key'))).toMatchObject({
    name: undefined,
    conditional: true,
    unchecked: expect.stringContaining('unknown'),
  });
});
