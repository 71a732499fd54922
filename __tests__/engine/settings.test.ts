import { describe, expect, test } from '@jest/globals';
import {
  annotated,
  association,
  cluster,
  controller,
  jsonRole,
  serviceAccount,
  subject,
  webIdentity,
} from '../support/identity.ts';
import { heredoc, release, setBlocks } from '../support/releases.ts';
import { scanFiles } from '../support/scan.ts';

const rulesOf = async (text, rules, options = {}) =>
  (await scanFiles({ 'main.tf': text }, { config: { rules }, ...options })).findings.map(({ rule }) => rule);

describe('a rule that is off hides no other', () => {
  const RBAC = release(
    'metrics-server',
    '3.12.2',
    heredoc('rbac:\n  rules:\n    - { apiGroups: [""], resources: [pods], verbs: [get] }'),
  );
  const ARN = '"arn:aws:iam::111122223333:role/alb"';
  const MISPLACED_NAME = 'rbac = { serviceAccount = { name = "alb" } }';
  const FARGATE = cluster({ body: 'fargate_profiles = { all = { selectors = [{ namespace = "kube-system" }] } }' });

  test.each([
    ['rbac-ignored-rules', 'helm-ignored-value', RBAC],
    [
      'helm-rejected-key',
      'helm-ignored-value',
      release('cert-manager', 'v1.18.2', setBlocks({ 'webhook.bogus': 'x' })),
    ],
    [
      'helm-ignored-value',
      'startup-missing-vpc-id',
      FARGATE +
        release(
          'aws-load-balancer-controller',
          '1.13.4',
          `namespace = "kube-system"\n${heredoc('clusterName: a\nvpcID: b')}`,
        ),
    ],
    [
      'pod-identity-wrong-account',
      'identity-no-credentials',
      cluster() + controller() + association().replace('"kube-system"', '"ingress"'),
    ],
    [
      'helm-ignored-value',
      'identity-no-credentials',
      cluster() + controller('', `rbac = { serviceAccount = { ${annotated(ARN)} } }`),
    ],
    [
      'helm-ignored-value',
      'identity-no-credentials',
      cluster() + release('external-dns', '1.19.0', setBlocks({ roleArn: 'x' })),
    ],
    [
      'helm-ignored-value',
      'irsa-annotation-ignored',
      cluster() + controller('', annotated(ARN).replace('annotations', 'serviceAccountAnnotations')),
    ],
    [
      'helm-ignored-value',
      'identity-unused-account',
      cluster() + serviceAccount('alb', annotated(ARN)) + controller('', MISPLACED_NAME),
    ],
    [
      'helm-ignored-value',
      'pod-identity-wrong-account',
      cluster() + controller('', MISPLACED_NAME) + association().replace('"aws-load-balancer-controller"', '"alb"'),
    ],
    [
      'helm-ignored-value',
      'irsa-trust-mismatch',
      cluster() +
        controller(annotated(), MISPLACED_NAME) +
        jsonRole(webIdentity(subject('"system:serviceaccount:kube-system:alb"'))),
    ],
  ])('%s, %s', async (specific, general, text) => {
    const withBoth = await rulesOf(text, {});
    expect(withBoth).toContain(specific);
    expect(withBoth).not.toContain(general);
    expect(await rulesOf(text, { [specific]: 'off' })).toContain(general);
  });

  test('helm-upgrade-breaks-value, helm-ignored-value', async () => {
    const at = (version) => release('karpenter', version, heredoc('settings:\n  clusterName: a\n  assumeRoleARN: b'));
    const options = { base: { 'main.tf': at('0.37.0') } };
    expect(await rulesOf(at('1.6.3'), {}, options)).toEqual(['helm-upgrade-breaks-value']);
    expect(await rulesOf(at('1.6.3'), { 'helm-upgrade-breaks-value': 'off' }, options)).toEqual(['helm-ignored-value']);
  });

  test('a lowered or ignored finding still speaks for the text', async () => {
    expect(await rulesOf(RBAC, { 'rbac-ignored-rules': 'notice' })).toEqual(['rbac-ignored-rules']);
    expect(await rulesOf(`# eks-addon-doctor-ignore: rbac-ignored-rules\n${RBAC}`, {})).toEqual([]);
  });
});

describe('a setting that has no effect', () => {
  const MIRROR = 'https://charts.example.com/metrics';
  const UPSTREAM = 'https://kubernetes-sigs.github.io/metrics-server';
  const files = {
    'app/main.tf': `variable "pin" {}\n${release('metrics-server', 'var.pin').replace(UPSTREAM, MIRROR)}`,
    'modules/m/main.tf': 'variable "pin" {}\n',
    'pin.tfvars': 'pin = "3.12.2"\n',
    'other.tfvars': 'region = "eu-west-1"\n',
  };
  const mirrors = (mirror, upstream = UPSTREAM) => ({ config: { mirrors: { [mirror]: upstream } } });

  test.each([
    [{ paths: ['modules/m'], varFiles: ['pin.tfvars'] }, 'pin.tfvars', /no root module was scanned/],
    [{ varFiles: ['pin.tfvars', 'other.tfvars'] }, 'other.tfvars', /sets no variable/],
    [{ config: { varFiles: { 'modules/m': [['pin.tfvars']] } } }, 'modules/m', /takes no var files/],
    [{ config: { varFiles: { app: [['other.tfvars']] } } }, 'other.tfvars', /sets no variable that `app`/],
    [mirrors('https://${host}/metrics'), '.eks-addon-doctor.yml', /not interpolated/],
    [mirrors(MIRROR, 'https://example.org/charts'), '.eks-addon-doctor.yml', /no chart from `https:\/\/example.org/],
    [mirrors('https://other.example.com'), '.eks-addon-doctor.yml', /no release's repository matches/],
  ])('is listed: %j', async (options, file, reason) => {
    expect((await scanFiles(files, options)).skipped).toEqual([{ file, reason: expect.stringMatching(reason) }]);
  });

  test.each([
    { varFiles: ['pin.tfvars'] },
    { config: { varFiles: { app: [['pin.tfvars']] } } },
    mirrors(`${MIRROR}/`),
    { ...mirrors(MIRROR), paths: ['modules'] },
  ])('is not claimed of %j', async (options) => {
    expect((await scanFiles(files, options)).skipped).toEqual([]);
  });
});
