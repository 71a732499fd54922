// The installs that cannot do their job without AWS credentials.
import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { CredentialNeed, DeclaredObjects } from '../../catalog/profile.ts';
import type { NodeRole } from '../../model/cluster.ts';
import { listStatements, mayAllow } from '../../model/permissions.ts';
import { listOwnManifests } from '../../model/objects.ts';
import { flatText } from '../../value/matching.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { textOf } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';

export function findCredentialNeed(install: Install, model: Model): CredentialNeed | undefined {
  const need = findProfile(install)?.credentials;
  const declared: DeclaredObjects = (kind) => listOwnManifests(model, kind).map(({ body }) => body);
  return need?.when?.(install.values.effective, declared) === false ? undefined : need;
}

/** Whether all of the role's policies are in view, and none allows the first thing that the add-on changes in AWS. */
export function deniesMainAction(role: NodeRole, install: Install, model: Model): boolean {
  const needs = findProfile(install)?.permissions?.needs ?? [];
  const main = needs.flatMap(({ actions }) => actions).find((action) => !/:(?:Describe|List|Get)/.test(action));
  if (main === undefined) return false;
  const permissions = model.identities.nodePermissions(role);
  const statements = listStatements(permissions);
  if (permissions.unread !== undefined || permissions.assumed || statements.length === 0) return false;
  return !mayAllow(statements, main) && !mayAllow(statements, 'sts:AssumeRole');
}

const CREDENTIALS =
  /role.?arn|iam\.amazonaws\.com|access.?(?:key|secret)|credential|envFrom|env.*secret|secretKeyRef|AWS_PROFILE|\.aws\b|:role\//i;

/**
 * Whether the values hold static keys or another way to a role. Keys that the chart ignores count only if
 * `ignoredKeysAreReported`, because that finding then says more.
 */
export function mentionsCredentials(install: Install, ignoredKeysAreReported: boolean): boolean {
  const { values } = install;
  const chart = !ignoredKeysAreReported && install.kind === 'helm' ? findNewestChartKnowledge(install) : undefined;
  const parts = [...walkValue(values.effective)].filter(({ path }) => !chart?.hasNoEffect(path, values.effective));
  const texts = parts.flatMap(({ path, value }) => [path.join('.'), flatText(value), value.reference?.address ?? '']);
  const setNames = values.sets
    .filter(({ name }) => !chart || textOf(name) === undefined)
    .map(({ name }) => flatText(name));
  const hidesSettings = parts.some(({ path, value }) => /env/i.test(String(path.at(-1))) && value.kind === 'unknown');
  return hidesSettings || [...texts, ...setNames].some((text) => CREDENTIALS.test(text) || /aws_iam_role\./.test(text));
}
