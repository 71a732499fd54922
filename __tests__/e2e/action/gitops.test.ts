import { describe, expect, test } from '@jest/globals';
import { configMap, fluxKustomization, metricsServer, yaml } from '../../support/flux.ts';
import { FAULTY, many, opened, review, say } from './scenario.ts';

const WRONG = metricsServer({ values: { replicaCount: 2 } });
const CLUSTER = { 'clusters/prod/apps.yaml': yaml(fluxKustomization('apps', './apps')) };

test('a Flux release gets a suggestion, and a follow-up on request', async () => {
  const { github, pull } = await opened({ 'apps/metrics.yaml': WRONG }, CLUSTER);
  expect(await review(pull)).toMatchObject({ status: 1, outputs: { errors: '1' } });
  expect(pull.suggestions).toMatchObject([{ body: expect.stringContaining('```suggestion\n    replicas: 2\n```') }]);
  await say(pull, '/eks-addon-doctor fix');
  expect(github.pulls).toHaveLength(2);
});

describe('a one-file pull request among 2,000 Terraform and 5,000 YAML files', () => {
  const subnet = (index: number) => `resource "aws_subnet" "subnet_${index}" {\n  cidr_block = "10.0.0.0/24"\n}\n`;
  const base = Object.fromEntries([
    ...many(2000, (index) => [`stacks/${index % 200}/part${index}.tf`, subnet(index)]),
    ...many(4000, (index) => [`services/${index % 400}/part${index}.yaml`, `port: ${index}\n`]),
    ...many(500, (index) => [`apps/${index}/kustomization.yaml`, `resources: [map${index}.yaml]\n`]),
    ...many(500, (index) => [`apps/${index}/map${index}.yaml`, yaml(configMap(`map${index}`, {}))]),
    ...Object.entries(CLUSTER),
  ]);

  test.each([
    ['apps/metrics.yaml', WRONG, 60, false],
    ['stacks/7/part7.tf', FAULTY, 25, true],
    ['src/app.js', 'run();\n', 10, false],
  ])('that changes %s keeps to its budget of requests (%#)', async (file, text, budget, checkout) => {
    const { github, pull } = await opened({ [file]: text }, base);
    github.push('main', { 'stacks/8/part8.tf': subnet(9999) });
    const run = await review(pull, {}, { checkout });
    expect(pull.suggestions).toHaveLength(file.endsWith('.js') ? 0 : 1);
    expect(run.requests.length).toBeLessThanOrEqual(budget);
  });
});
