// ECR's pull-through cache serves an upstream registry below a prefix of one's own. A rule for it is a mirror.
import type { Mirrors } from '../../../catalog/mirrors.ts';
import type { Configuration } from '../../../terraform/types.ts';
import { groupBy } from '../../../util/group.ts';
import { memoizeWeak } from '../../../util/memoize.ts';
import { nonSensitiveText } from '../../../value/access.ts';
import { listEntries } from '../../../value/collections.ts';
import { blockSettings, objectSettings, type Settings } from '../settings.ts';

const ECR_MODULE = /terraform-aws-modules\/(?:ecr\/aws|terraform-aws-ecr)\b/;
const ANY_REGISTRY = 'oci://*.dkr.ecr.*.amazonaws.com';
/** As a prefix, this word stands for none. */
const NO_PREFIX = 'ROOT';

function readRule(rule: Settings): { mirror: string; upstream: string }[] {
  const prefix = nonSensitiveText(rule.get('ecr_repository_prefix'));
  const host = nonSensitiveText(rule.get('upstream_registry_url'));
  const givenPath = rule.get('upstream_repository_prefix');
  const path = givenPath ? nonSensitiveText(givenPath) : NO_PREFIX;
  if (!prefix || !host || !path) return [];
  const below = (url: string, folder: string): string => (folder === NO_PREFIX ? url : `${url}/${folder}`);
  return [{ mirror: below(ANY_REGISTRY, prefix), upstream: below(`oci://${host}`, path) }];
}

export const findPullThroughMirrors = memoizeWeak((configuration: Configuration): Mirrors => {
  const inModules = configuration
    .remoteModules((source) => ECR_MODULE.test(source))
    .flatMap((call) =>
      listEntries(call.attribute('registry_pull_through_cache_rules')).items.map(({ value }) =>
        objectSettings(value, call.header),
      ),
    );
  const rules = [...configuration.resources(['aws_ecr_pull_through_cache_rule']).map(blockSettings), ...inModules];
  const byMirror = groupBy(rules.flatMap(readRule), ({ mirror }) => mirror);
  return Object.fromEntries(Array.from(byMirror, ([mirror, group]) => [mirror, group.map(({ upstream }) => upstream)]));
});
