// Facts and phrases that several profiles share.
import { textOf } from '../value/access.ts';
import type { KeyPath, Plain, Value } from '../value/value.ts';
import type { AddonDeployment, CredentialNeed, Flags, Singleton } from './profile.ts';

/** The template of a chart that has one service account. */
export const SOLE_ACCOUNT = /^service-?account$/;

export const CLOUDWATCH_CREDENTIALS: CredentialNeed = {
  consequence: 'nothing will reach CloudWatch',
  nodePolicy: 'CloudWatchAgentServerPolicy',
};

/** For a chart whose cloud provider defaults to `aws`. */
export const isAws = (provider: Value | undefined): boolean => provider === undefined || textOf(provider) === 'aws';

export const CRITICAL_ADDONS = { key: 'CriticalAddonsOnly', operator: 'Exists' };
export const STORAGE_TOLERATIONS = [
  CRITICAL_ADDONS,
  { operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 },
];

export const deployment = (name: string, namespace = name, under?: string[]): AddonDeployment => ({
  name,
  namespace,
  under,
  tolerations: [CRITICAL_ADDONS],
});

export const csiController = (name: string, tolerations: Plain = STORAGE_TOLERATIONS): AddonDeployment => ({
  name,
  namespace: 'kube-system',
  under: ['controller'],
  tolerations,
});

/** Two installs would create the same cluster-wide `objects`. */
export const collidesOver = (objects: string, ...unless: KeyPath[]): Singleton => ({
  outcome: `Both own ${objects}, so the second will fail or take it over.`,
  collides: true,
  unless,
});

/** Two installs would both do the same `work`. */
export const competesTo = (work: string, ...unless: KeyPath[]): Singleton => ({
  outcome: `The second is likely to fail over objects that the first owns; if not, both will ${work}.`,
  collides: false,
  unless,
});

export const CSI_DRIVER = 'the same `CSIDriver` object';

/** Source: the EBS and EFS charts' changelogs for 2.0.0. Only the controller calls AWS, so an account's role is meant for it. */
export const CSI_ACCOUNT_RENAMES = [
  ['serviceAccount.controller', 'controller.serviceAccount'],
  ['serviceAccount.node', 'node.serviceAccount'],
  ['serviceAccount', 'controller.serviceAccount'],
] as const;

export const LOSES_RECORDS = 'can make the controller abandon the records that it owns';

export const flags = (key: string, names: string): Flags => ({ key, names: names.split(/\s+/) });
