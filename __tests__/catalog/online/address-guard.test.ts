import { expect, test } from '@jest/globals';
import { isPublicAddress, resolvePublicAddresses } from '../../../src/catalog/online/address-guard.ts';

// Nothing here opens a connection.
test.each([
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.16.0.1',
  '192.168.1.1',
  '169.254.0.1',
  '100.64.0.1',
  '224.0.0.1',
  '::',
  '::1',
  'fd00::1',
  'fe80::1',
  '::ffff:10.0.0.1',
  '::a00:1',
  '64:ff9b::a00:1',
  '2002:a00:1::',
  'no address',
])('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

test.each(['1.2.3.4', '172.32.0.1', '::ffff:1.2.3.4', '2600::1'])('%s is public', (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test('one private address among those of a name refuses it', async () => {
  const addresses = ['1.2.3.4', '10.0.0.1'].map((address) => ({ address, family: 4 }));
  await expect(resolvePublicAddresses('charts.test', async () => addresses)).rejects.toThrow('private address');
  await expect(resolvePublicAddresses('charts.test', async () => addresses.slice(0, 1))).resolves.toHaveLength(1);
});
