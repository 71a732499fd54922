import { describe, expect, test } from '@jest/globals';
import { PROFILES } from '../../../src/catalog/find-profile.ts';
import { findAwsService, findPublishedPolicy, listPublishedVersions } from '../../../src/catalog/iam/facts.ts';
import { holdsAtVersion } from '../../../src/catalog/iam/needs.ts';
import type { AddonProfile } from '../../../src/catalog/profile.ts';
import { listStatements, mayAllow } from '../../../src/model/permissions.ts';
import { planRemedy } from '../../../src/rules/iam/remedy.ts';
import { listRoleUses } from '../../../src/rules/iam/role-uses.ts';
import { findGaps, findShortfallsAtVersion } from '../../../src/rules/iam/shortfall.ts';
import { findStatementFaults } from '../../../src/rules/iam/statement-faults.ts';
import { knownStatement } from '../../../src/sources/terraform/iam/permission-documents.ts';
import { string } from '../../../src/value/access.ts';
import { allow, ebsDriver, heredoc, inlinePolicy, policyJson, trustingRole } from '../../support/iam.ts';
import { cluster } from '../../support/identity.ts';
import { modelOf } from '../../support/model.ts';

const model = modelOf(
  ebsDriver('2.45.1') +
    trustingRole('ebs-csi-controller-sa') +
    inlinePolicy(heredoc(policyJson(allow(['ec2:DescribeInstances', 'ec2:*Volume*', 'ec2:CreateTags'])))),
);
const [sample] = listRoleUses(model);

const publishedStatements = (addon: string, version: string, without?: string) =>
  findPublishedPolicy(addon, version).statements.map(({ actions, resources }) =>
    knownStatement(
      actions.filter((action) => action !== without),
      resources.map((resource) => string(resource)),
      sample.role.at,
    ),
  );

/** The gaps of a role that has the project's own policy, less one action. */
function gapsAt(profile: AddonProfile, number: string, without?: string) {
  const statements = publishedStatements(profile.name, number, without);
  const policy = { address: '', at: sample.role.at, author: 'project' as const, statements };
  const role = { ...sample.role, permissions: () => ({ policies: [policy], unattached: [], assumed: false }) };
  return findGaps({ ...sample, role, profile, needs: profile.permissions, version: { number, isExact: true } }, model);
}

describe.each(PROFILES.filter(({ permissions }) => permissions).map((each) => [each.name, each] as const))(
  '%s',
  (name, profile) => {
    const releases = listPublishedVersions(name).length > 0 ? listPublishedVersions(name) : ['1.0.0'];
    // Releases with the same policy and the same needs give the same result, so the last of them speaks for all.
    const describeRelease = (version: string) =>
      JSON.stringify([
        findPublishedPolicy(name, version),
        profile.permissions.needs.map((need) => holdsAtVersion(need, version)),
      ]);
    const versions = [...new Map(releases.map((version) => [describeRelease(version), version])).values()];

    test("the project's policy is enough at each of its releases", () => {
      const lacking = versions.flatMap((version) =>
        gapsAt(profile, version).map(({ action }) => `${version} ${action}`),
      );
      // EFS began to authorise the tags of a new access point after these releases.
      const since = ['1.3.8', '1.5.3'].map((version) => `${version} elasticfilesystem:TagResource`);
      expect(lacking).toEqual(name === 'aws-efs-csi-driver' ? since : []);
    });

    test('dropping an action that every install calls is reported', () => {
      const always = profile.permissions.needs.filter(({ when, anyOf }) => !when && !anyOf);
      const unreported = versions.flatMap((version) =>
        always
          .filter((need) => holdsAtVersion(need, version))
          .flatMap((need) =>
            need.actions.filter((action) => {
              const gap = gapsAt(profile, version, action).find((each) => each.action === action);
              return !gap || !(gap.certain || need.isSurvivable);
            }),
          )
          .map((action) => `${version} ${action}`),
      );
      expect(unreported).toEqual([]);
    });

    test('its profile names real actions', () => {
      const named = profile.permissions.needs.flatMap(({ actions, alongside = [] }) => [...actions, ...alongside]);
      const isReal = (action: string) => {
        const [prefix, own] = action.split(':');
        return findAwsService(prefix)?.actions.get(own.toLowerCase()) === own;
      };
      expect(named.filter((action) => !isReal(action))).toEqual([]);
    });

    test("the project's newest policy has no faulty action", () => {
      const statements = publishedStatements(name, versions.at(-1));
      const faults = statements.flatMap((each) => findStatementFaults({ ...each, resources: [] }, statements));
      expect(faults.map(({ title }) => title)).toEqual([]);
    });
  },
);

test('says what another version adds, and how to allow it', () => {
  expect(findShortfallsAtVersion(sample.install, '1.48.0', model)).toEqual([]);
  const [shortfall] = findShortfallsAtVersion(sample.install, '1.54.0', model);
  expect(shortfall.gaps.map(({ action }) => action)).toEqual(['ec2:DescribeAvailabilityZones']);
  expect(planRemedy(shortfall, model).intent.steps).toMatchObject([{ data: ['ec2:DescribeAvailabilityZones'] }]);
});

test.each([
  ['', true],
  ['iam_role_attach_cni_policy = false', false],
])("a module's node role with %j has the CNI's permissions: %s", (setting, expected) => {
  const eks = modelOf(cluster({ body: `eks_managed_node_groups = { main = { ${setting} } }` }));
  const permissions = eks.identities.nodePermissions(eks.clusters()[0].compute().nodeGroups[0].role);
  expect(permissions.unread).toBeUndefined();
  expect(mayAllow(listStatements(permissions), 'ecr:BatchGetImage')).toBe(true);
  expect(mayAllow(listStatements(permissions), 'ec2:AssignPrivateIpAddresses')).toBe(expected);
});
