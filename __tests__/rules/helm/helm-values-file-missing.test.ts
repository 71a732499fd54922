import { expect, test } from '@jest/globals';
import { application, metricsServer, OWN_URL, ownPath, scanAndFix } from '../../support/argocd.ts';
import { yaml } from '../../support/flux.ts';

const files = (path, helm = {}, reference = {}) => ({
  'apps/a.yaml': yaml(
    application('a', [
      metricsServer({ valueFiles: [path], ...helm }),
      { repoURL: OWN_URL, ref: 'values', ...reference },
    ]),
  ),
  'env/prod.yaml': 'replicas: 2\n',
});
const ROOT = { 'root.yaml': yaml(application('root', ownPath('apps'))) };

test.each([
  ['several paths show whose repository it is', { ...ROOT, ...files('$values/env/prd.yaml') }, 'error'],
  ['only its folder does', files('$values/env/prd.yaml'), 'warning'],
  ['its folder is missing too', { ...ROOT, ...files('$values/envs/prod.yaml') }, 'warning'],
])('it is reported when %s', async (_, given, severity) => {
  expect((await scanAndFix(given)).found).toEqual([`${severity} helm-values-file-missing`]);
});

test.each([
  ['it exists', files('$values/env/prod.yaml')],
  ['it is optional', files('$values/env/prd.yaml', { ignoreMissingValueFiles: true })],
  ['another revision may have it', files('$values/env/prd.yaml', {}, { targetRevision: 'v1' })],
  ['the repository is another', files('$values/other/prd.yaml')],
  ['it is in the published chart', files('values-ha.yaml')],
])('it is silent when %s', async (_, given) => {
  expect((await scanAndFix(given)).found).toEqual([]);
});
