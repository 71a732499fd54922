import { expect, test } from '@jest/globals';
import { fillUnknown } from '../../../src/terraform/plan/fill.ts';
import { isLink } from '../../../src/terraform/plan/links.ts';
import { fromPlain, string, toPlain, unknown } from '../../../src/value/access.ts';
import { describeValue, joinPieces } from '../../../src/value/strings.ts';
import type { MapValue } from '../../../src/value/value.ts';

const ARN = unknown('', { reference: { address: 'aws_iam_role.x', path: ['arn'] } });

/** `?` is an unknown part, and `@` a role's ARN. */
const template = (text: string) =>
  joinPieces(
    text
      .split(/([?@])/)
      .map((part) => (part === '?' ? { hole: unknown('') } : part === '@' ? { hole: ARN } : { text: part })),
  );

test.each([
  ['a: ?\nb: ?\n', 'a: 1\nb: 2\n', 'a: 1\nb: 2\n'],
  ['role: @\nb: ?', 'role: arn:aws:iam::1:role/x\nb: 2', 'role: …\nb: 2'],
  ['?-?', 'a-b-c', '…-…'],
  ['??', 'ab', '……'],
  ['a: ?', 'b: 1', 'a: …'],
  ['aba?aba', 'ababa', 'aba…aba'],
])('%j with the planned %j is %j', (source, planned, filled) => {
  expect(describeValue(fillUnknown(template(source), string(planned)))).toBe(filled);
});

test('what the source knows is kept, and only an open map gains keys', () => {
  const [source, planned] = [fromPlain({ a: 1 }) as MapValue, fromPlain({ a: 2, b: 3 })];
  expect(toPlain(fillUnknown(source, planned))).toEqual({ a: 1 });
  expect(toPlain(fillUnknown({ ...source, open: true }, planned))).toEqual({ a: 1, b: 3 });
});

test('the branch that was taken keeps its origin', () => {
  const origin = { file: 'main.tf', start: 1, end: 2 };
  const choice = { ...unknown(''), candidates: [string('a'), string('b', { origin })] };
  expect(fillUnknown(choice, string('b'))).toEqual(string('b', { origin }));
});

test.each([
  ['module.a["x.y"].aws_iam_role.r[0]', 'arn', true],
  ['module.eks', 'oidc_provider', true],
  ['data.aws_iam_policy_document.d', 'json', true],
  ['data.aws_eks_addon_version.v', 'version', true],
  ['aws_eks_cluster.c', 'version', false],
  ['module.a.data.aws_region.current', 'name', false],
  ['data.terraform_remote_state.s', 'role_arn', false],
])('%s.%s is a link: %s', (address, name, expected) => {
  expect(isLink({ address, path: [name] })).toBe(expected);
});
