import type { Install } from '../eks/model.ts';
import { meets, termsOf, type Requirement } from '../eks/scheduling/selectors.ts';
import type { Problem } from '../findings/finding.ts';
import { groupBy } from '../text/group.ts';
import { code, listOf } from '../text/prose.ts';
import { describe } from '../value/strings.ts';
import { readableName } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { explainMismatch } from './scheduling/mismatch.ts';
import { namesOf, severityOf, tenantsOf, type PlacedPods, type Tenant } from './scheduling/tenants.ts';

export const schedulingNoMatchingNode: Rule = {
  id: 'scheduling-no-matching-node',
  summary: 'No node matches the node selector or the required affinity',
  *check({ model }) {
    for (const tenant of tenantsOf(model)) {
      const { install, compute } = tenant;
      if (!install || compute.nodeGroups.length === 0) continue;
      const stranded = tenant.pods.filter(
        ({ placement }) => placement.complete && placement.groups.length + placement.profiles.length === 0,
      );
      for (const alike of groupBy(stranded, (pods) => subjectOf(culpritOf(tenant, pods))).values()) {
        yield* problemOf(tenant, install, alike);
      }
    }
  },
};

const requirementsOf = (pods: PlacedPods): Requirement[] =>
  termsOf(pods).flatMap((term) => term.flatMap((each) => each ?? []));

/** The requirement that no group meets even by itself; one that the user wrote, if there is a choice. */
function culpritOf({ compute }: Tenant, pods: PlacedPods): Requirement | undefined {
  const unmet = requirementsOf(pods).filter((requirement) =>
    compute.nodeGroups.every(
      (group) => meets(pods.placement.labelOn(group, requirement.key.value), requirement) === false,
    ),
  );
  return unmet.find(({ key }) => key.origin) ?? unmet[0];
}

const subjectOf = (culprit: Requirement | undefined): string => (culprit ? describe(culprit.key) : 'combination');

function shown({ key, operator, values }: Requirement): string {
  const [only, ...others] = values;
  if (only && others.length === 0 && operator === 'In') return code(`${readableName(key)}=${readableName(only)}`);
  return code(`${readableName(key)} ${operator} ${values.map((value) => readableName(value)).join(', ')}`.trim());
}

function problemOf(tenant: Tenant, install: Install, stranded: [PlacedPods, ...PlacedPods[]]): Problem[] {
  const [pods] = stranded;
  const { nodeGroups: groups, closed } = tenant.compute;
  const requirement = culpritOf(tenant, pods);
  const asked = requirement ? [requirement] : requirementsOf(pods);
  const mismatch = requirement && explainMismatch({ install, pods, groups, requirement });
  // A DaemonSet often waits for a kind of node that is yet to come, such as Windows.
  const affected = stranded.filter(({ kind }) => kind !== 'DaemonSet' || mismatch?.isSlip);
  if (affected.length === 0) return [];
  const grounds = asked.flatMap(({ key, values }) => [key, ...values]);
  const isPending = affected.some(({ kind }) => kind !== 'DaemonSet');
  const outcome = isPending
    ? `The pods of ${namesOf(affected)} will stay Pending`
    : `${namesOf(affected)} will have no pods`;
  const advice =
    mismatch?.advice ?? 'Each is met by some group, but no one group meets them all: drop one, or label a group.';
  return [
    {
      address: tenant.address,
      subject: subjectOf(requirement),
      severity: closed && isPending ? severityOf(tenant, affected, ...grounds) : 'warning',
      span: mismatch?.span ?? grounds.find(({ origin }) => origin)?.origin ?? tenant.at,
      title: `No node matches what ${tenant.label} selects`,
      detail: `${outcome}: no node group has ${listOf([...new Set(asked.map(shown))])}. ${advice}`,
      related:
        mismatch?.related ??
        groups.map(({ labels, at }) => ({ message: 'This group does not match', span: labels.origin ?? at })),
      intent: mismatch?.intent,
    },
  ];
}
