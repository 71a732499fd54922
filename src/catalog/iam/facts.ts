// What we know of AWS's actions and managed policies, and of the policies that projects publish. Each file is read on
// first use.
import { readFileSync } from 'node:fs';
import compare from 'semver/functions/compare.js';
import { packagePath } from '../../product.ts';
import { memoize, once } from '../../util/memoize.ts';
import {
  type ActionFacts,
  IAM_FACTS_FOLDER,
  isInRuns,
  type ManagedPolicyFacts,
  modulePolicyFile,
  type ModulePolicyFacts,
  type PublishedFacts,
  type PublishedPolicyFacts,
  type PublishedStatement,
} from './format.ts';

const readFacts = (file: string): string => readFileSync(packagePath(`${IAM_FACTS_FOLDER}/${file}`), 'utf8');

const loadActions = once((): ActionFacts => JSON.parse(readFacts('actions.json')));
const loadManagedPolicies = once((): ManagedPolicyFacts => JSON.parse(readFacts('managed-policies.json')));
const loadPublished = once((): PublishedFacts => JSON.parse(readFacts('published.json')));

export const loadModulePolicies = memoize((name: string): ModulePolicyFacts =>
  JSON.parse(readFacts(modulePolicyFile(name))),
);

const getOwn = <Item>(record: Readonly<Record<string, Item>>, key: string): Item | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

const splitWords = (text = ''): string[] => text.split(' ').filter(Boolean);

export interface AwsService {
  /** From the name in lower case to the name as AWS spells it. Neither has the prefix. */
  readonly actions: ReadonlyMap<string, string>;
  /** In lower case. */
  readonly wildcardOnlyActions: ReadonlySet<string>;
  /** Empty when they are not known. */
  readonly resourcePatterns: readonly string[];
}

const readService = memoize((prefix: string): AwsService => {
  const facts = getOwn(loadActions().services, prefix);
  return {
    actions: new Map(splitWords(facts?.actions).map((name) => [name.toLowerCase(), name])),
    wildcardOnlyActions: new Set(splitWords(facts?.wildcardOnly?.toLowerCase())),
    resourcePatterns: facts?.resources ?? [],
  };
});

/** Undefined for a prefix that our data lacks. */
export const findAwsService = (prefix: string): AwsService | undefined =>
  Object.hasOwn(loadActions().services, prefix) ? readService(prefix) : undefined;

/** Undefined for a name that our data lacks. */
export function findManagedPolicyActions(name: string): string[] | undefined {
  const actions = getOwn(loadManagedPolicies().policies, name);
  return actions === undefined ? undefined : splitWords(actions);
}

/** From the name of each policy that AWS manages to the path in its ARN, such as `service-role/`. Most have none. */
export const indexManagedPolicyPaths = once((): ReadonlyMap<string, string> => {
  const { policies, paths } = loadManagedPolicies();
  return new Map([
    ...Object.keys(policies).map((name) => [name, ''] as const),
    ...Object.entries(paths).flatMap(([path, names]) => splitWords(names).map((name) => [name, path] as const)),
  ]);
});

export interface PublishedPolicy {
  readonly statements: readonly PublishedStatement[];
  readonly url: string;
}

const policyAtIndex = ({ repository, path, statements }: PublishedPolicyFacts, index: number): PublishedPolicy => ({
  statements: statements.filter(([runs]) => isInRuns(runs, index)).map(([, statement]) => statement),
  url: `https://github.com/${repository}/blob/HEAD/${path}`,
});

/** The versions for which the add-on's project published a policy, oldest first. */
export const listPublishedVersions = (addon: string): readonly string[] =>
  getOwn(loadPublished(), addon)?.versions ?? [];

/** That of the last release up to `version`, or of the first release. Without a version, that of the newest. */
export function findPublishedPolicy(addon: string, version?: string): PublishedPolicy | undefined {
  const facts = getOwn(loadPublished(), addon);
  if (!facts) return undefined;
  const index = facts.versions.findLastIndex((each) => version === undefined || compare(each, version) <= 0);
  return policyAtIndex(facts, Math.max(index, 0));
}

const RAW_FILE_AT_TAG =
  /^https:\/\/raw\.githubusercontent\.com\/([^/]+\/[^/]+)\/(?:refs\/tags\/)?v([\d.]+)\/(.+\.json)$/;

/** The policy that a URL serves, if it names a published policy at a release that we know. */
export function findPolicyAtUrl(url: string): PublishedPolicy | undefined {
  const [, repository, version, path] = RAW_FILE_AT_TAG.exec(url) ?? [];
  if (version === undefined) return undefined;
  const facts = Object.values(loadPublished()).find((each) => each.repository === repository && each.path === path);
  return facts?.versions.includes(version) ? policyAtIndex(facts, facts.versions.indexOf(version)) : undefined;
}
