import { listSuitedNodes } from '../../analysis/scheduling/placement.ts';
import { isNodePool } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import { meetsRequirement, readSelectorTerms, type NodeRequirement } from '../../analysis/scheduling/selectors.ts';
import type { Problem } from '../../findings/finding.ts';
import { groupBy } from '../../util/group.ts';
import { code, formatList } from '../../text/prose.ts';
import { describeValue } from '../../value/strings.ts';
import { readableName } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { describeMismatch } from './mismatch.ts';
import {
  explainOwnNodes,
  formatWorkloadNames,
  isSchedulingCertain,
  listScheduledWorkloads,
  nameNodeSets,
  type PlacedPods,
  type ScheduledWorkload,
} from './scheduled-workloads.ts';

export const schedulingNoMatchingNode: Rule = {
  id: 'scheduling-no-matching-node',
  summary: 'No node matches the node selector or the required affinity',
  *check({ model }) {
    for (const workload of listScheduledWorkloads(model)) {
      const { install } = workload;
      if (!install) continue;
      const unschedulable = workload.pods.filter(
        ({ placement }) =>
          placement.candidates.length > 0 &&
          listSuitedNodes(placement).length + placement.profiles.length === 0 &&
          placement.isComplete(),
      );
      for (const alike of groupBy(unschedulable, (pods) => requirementSubject(findUnmetRequirement(pods))).values()) {
        yield* describeNoMatchingNode(workload, install, alike);
      }
    }
  },
};

const listRequirements = (pods: PlacedPods): NodeRequirement[] =>
  readSelectorTerms(pods).flatMap((term) => term.flatMap((each) => each ?? []));

/** The requirement that no group meets even by itself; one that the user wrote, if there is a choice. */
function findUnmetRequirement(pods: PlacedPods): NodeRequirement | undefined {
  const unmet = listRequirements(pods).filter((requirement) =>
    pods.placement.candidates.every(
      (group) => meetsRequirement(pods.placement.labelOn(group, requirement.key.value), requirement) === false,
    ),
  );
  return unmet.find(({ key }) => key.origin) ?? unmet[0];
}

const requirementSubject = (unmetRequirement: NodeRequirement | undefined): string =>
  unmetRequirement ? describeValue(unmetRequirement.key) : 'combination';

function formatRequirement({ key, operator, values }: NodeRequirement): string {
  const [only, ...others] = values;
  if (only && others.length === 0 && operator === 'In') return code(`${readableName(key)}=${readableName(only)}`);
  return code(`${readableName(key)} ${operator} ${values.map((value) => readableName(value)).join(', ')}`.trim());
}

function describeNoMatchingNode(
  workload: ScheduledWorkload,
  install: Install,
  unschedulable: [PlacedPods, ...PlacedPods[]],
): Problem[] {
  const [pods] = unschedulable;
  const groups = pods.placement.candidates;
  const requirement = findUnmetRequirement(pods);
  const asked = requirement ? [requirement] : listRequirements(pods);
  const mismatch = requirement && describeMismatch({ install, pods, groups, requirement });
  // A DaemonSet often waits for a kind of node that is yet to come, such as Windows.
  const affected = unschedulable.filter(({ kind }) => kind !== 'DaemonSet' || mismatch?.isClearMistake);
  if (affected.length === 0) return [];
  const evidence = asked.flatMap(({ key, values }) => [key, ...values]);
  const isPending = affected.some(({ kind }) => kind !== 'DaemonSet');
  const outcome = isPending
    ? `The pods of ${formatWorkloadNames(affected)} will stay Pending`
    : `${formatWorkloadNames(affected)} will have no pods`;
  const advice =
    mismatch?.advice ?? 'Each is met by some group, but no one group meets them all: drop one, or label a group.';
  return [
    {
      address: workload.address,
      subject: requirementSubject(requirement),
      certain: workload.compute.isFullyKnown && isPending && isSchedulingCertain(workload, affected, ...evidence),
      span: mismatch?.span ?? evidence.find(({ origin }) => origin)?.origin ?? workload.at,
      title: `No node matches what ${workload.label} selects`,
      detail: `${outcome}: no ${nameNodeSets(groups)} has ${formatList([...new Set(asked.map(formatRequirement))])}. ${advice}${explainOwnNodes(workload)}`,
      related:
        mismatch?.related ??
        groups.map((nodes) => ({
          message: `This ${isNodePool(nodes) ? 'pool' : 'group'} does not match`,
          span: nodes.labels.origin ?? nodes.at,
        })),
      intent: mismatch?.intent,
    },
  ];
}
