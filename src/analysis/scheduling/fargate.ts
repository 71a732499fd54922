// Which pods a Fargate profile takes.
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { FargateProfile, FargateSelector } from '../../model/cluster.ts';
import { listEntries } from '../../value/collections.ts';
import type { WorkloadPods } from '../installs/workloads.ts';
import { mayMatch, certainlyMatches } from '../../value/matching.ts';
import { allOf, anyOf, ifPresent, type Truth } from './truth.ts';

function matches(pattern: Value, value: Value): Truth {
  if (textOf(pattern) === '*' || certainlyMatches(pattern, value, { wildcards: true })) return true;
  return mayMatch(pattern, value, { wildcards: true }) ? undefined : false;
}

function hasLabels(wanted: Value | undefined, labels: Value): Truth {
  const [asked, own] = [listEntries(wanted), listEntries(labels)];
  const truths = asked.items.map(({ key, value }) => {
    const candidates = own.items.map((label) =>
      ifPresent(label.value, allOf([matches(key, label.key), matches(value, label.value)])),
    );
    const isThere = anyOf([...candidates, own.hidden || own.assumed ? undefined : false]);
    return value.conditional && !isThere ? undefined : isThere;
  });
  return allOf([...truths, asked.hidden ? undefined : true]);
}

const selectorMatchesPods = (selector: FargateSelector, pods: WorkloadPods): Truth =>
  ifPresent(selector, allOf([matches(selector.namespace, pods.namespace), hasLabels(selector.labels, pods.labels)]));

export function profileSelectsPods(profile: FargateProfile, pods: WorkloadPods): Truth {
  if (pods.kind === 'DaemonSet') return false;
  const { items, hidden, assumed } = profile.selectors;
  // A profile needs a selector, so an empty default is there to be replaced.
  const mayBeMore = hidden !== undefined || (assumed && items.length === 0);
  return ifPresent(
    profile,
    anyOf([...items.map((selector) => selectorMatchesPods(selector, pods)), mayBeMore && undefined]),
  );
}
