import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { scan } from '../../src/api.ts';
import { ENV, folderWith, git, repositoryWith } from '../support/cli.ts';
import { callOf, METRICS_MODULE } from '../support/mounted-modules.ts';

test.each([
  'git::https://git.example.com/Acme/modules.git//metrics?ref=v1.0.0',
  'git@git.example.com:Acme/modules.git//metrics?ref=v1.0.0',
  'git::ssh://git@git.example.com/Acme/modules.git//metrics?ref=v1.0.0',
])('reads what `terraform get` installs for %s', async (source) => {
  const modules = repositoryWith({ 'metrics/main.tf': METRICS_MODULE });
  git(modules, 'tag', 'v1.0.0');
  const cwd = folderWith({ 'main.tf': callOf(source) });
  // Git takes both addresses for the folder, and may use no network protocol.
  const env = {
    ...ENV,
    CHECKPOINT_DISABLE: '1',
    GIT_ALLOW_PROTOCOL: 'file',
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: `url.${modules}.insteadOf`,
    GIT_CONFIG_VALUE_0: 'https://git.example.com/Acme/modules.git',
    GIT_CONFIG_KEY_1: `url.${modules}.insteadOf`,
    GIT_CONFIG_VALUE_1: 'ssh://git@git.example.com/Acme/modules.git',
  };
  execFileSync('terraform', ['get'], { cwd, env, stdio: 'pipe' });
  expect((await scan({ cwd })).findings).toMatchObject([{ rule: 'helm-ignored-value', file: 'main.tf', fix: {} }]);
});
