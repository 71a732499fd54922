import { expect, jest, test } from '@jest/globals';
import { folderWith } from '../support/cli.ts';
import { release, setBlocks } from '../support/releases.ts';

// No known fix fails HashiCorp's parser, so a stand-in refuses the fixed text.
const parse = jest.fn(async (_file: string, text: string) => {
  if (!text.includes('controller.replicaCount')) throw new Error('Refused');
  return {};
});
jest.unstable_mockModule('../../src/fix/hcl2json.ts', () => ({ parse }));
const { OUTPUT_FORMATS } = await import('../../src/cli/formats.ts');
const { scanCommand } = await import('../../src/cli/scan.ts');

async function report(key: string, format: string): Promise<string> {
  const cwd = folderWith({
    'main.tf': release('aws-load-balancer-controller', '1.7.2', setBlocks({ clusterName: 'shop', [key]: '3' })),
  });
  let output = '';
  const stdout = { write: (text: string) => (output += text) };
  await scanCommand(['--format', format], { cwd, env: {}, stdout, stderr: { write: () => true } });
  return output;
}

test.each([...OUTPUT_FORMATS])("%s shows no fix that HashiCorp's parser refuses", async (format) => {
  const output = await report('controller.replicaCount', format);
  expect(output).toMatch(/HashiCorp's\s+parser/);
  expect(output).not.toMatch(/Fix: |"edits"|"fixes"/);
});

test('the parser is not used when there is no fix', async () => {
  parse.mockClear();
  expect(await report('replicaCount', 'pretty')).toContain('Checked 1 add-on');
  expect(parse).not.toHaveBeenCalled();
});
