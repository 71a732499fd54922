// Which pods a Fargate profile takes.
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { FargateProfile, FargateSelector } from '../clusters/types.ts';
import { entriesOf } from '../collections.ts';
import type { Pods } from '../installs/workloads.ts';
import { mayMatch, surelyMatches } from '../matching.ts';
import { allOf, anyOf, ifPresent, type Truth } from './truth.ts';

function matches(pattern: Value, value: Value): Truth {
  if (textOf(pattern) === '*' || surelyMatches(pattern, value, { wildcards: true })) return true;
  return mayMatch(pattern, value, { wildcards: true }) ? undefined : false;
}

function hasLabels(wanted: Value | undefined, labels: Value): Truth {
  const [asked, own] = [entriesOf(wanted), entriesOf(labels)];
  const truths = asked.items.map(({ key, value }) => {
    const candidates = own.items.map((label) =>
      ifPresent(label.value, allOf([matches(key, label.key), matches(value, label.value)])),
    );
    const isThere = anyOf([...candidates, own.hidden || own.assumed ? undefined : false]);
    return value.conditional && !isThere ? undefined : isThere;
  });
  return allOf([...truths, asked.hidden ? undefined : true]);
}

const selects = (selector: FargateSelector, pods: Pods): Truth =>
  ifPresent(selector, allOf([matches(selector.namespace, pods.namespace), hasLabels(selector.labels, pods.labels)]));

export function takes(profile: FargateProfile, pods: Pods): Truth {
  if (pods.kind === 'DaemonSet') return false;
  const { items, hidden, assumed } = profile.selectors;
  // A profile needs a selector, so an empty default is there to be replaced.
  const mayBeMore = hidden !== undefined || (assumed && items.length === 0);
  return ifPresent(profile, anyOf([...items.map((selector) => selects(selector, pods)), mayBeMore && undefined]));
}
