import type { Install } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import { groupBy } from '../../util/group.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import { formatInstallLabel } from '../common/wording.ts';
import { findSingletonClaim } from './singletons.ts';
import type { Rule } from '../rule.ts';

/** Something of which a cluster can have only one. */
interface ExclusiveClaim {
  readonly key: string;
  readonly install: Install;
  readonly outcome: string;
  readonly certain: boolean;
}

export const duplicateInstall: Rule = {
  id: 'duplicate-install',
  summary: 'One add-on is installed twice on one cluster',
  *check({ model }) {
    // With a `region` of its own, an add-on's cluster is not told by its name alone.
    const present = model.installs.filter(
      (install) => !install.conditional && !(install.kind === 'managed' && install.region),
    );
    for (const installs of groupBy(present, ({ target }) => target().cluster).values()) {
      const reported = new Set<Install>();
      const managedFirst = installs.toSorted((a, b) => Number(a.kind === 'helm') - Number(b.kind === 'helm'));
      for (const [first, ...others] of groupBy(managedFirst.flatMap(listExclusiveClaims), ({ key }) => key).values()) {
        for (const other of others) {
          if (reported.has(other.install) || mayBeOnTwoClusters(first.install, other.install)) continue;
          reported.add(other.install);
          yield describeDuplicateInstall(first, other);
        }
      }
    }
  },
};

function claimName(install: Install): ExclusiveClaim[] {
  if (install.kind === 'managed') {
    const outcome = 'EKS refuses to create an add-on that the cluster already has.';
    return install.name === undefined
      ? []
      : [{ key: `add-on ${install.name}`, install, outcome, certain: !install.addonName.assumed }];
  }
  const names = [install.namespace, install.releaseName];
  if (names.some((name) => textOf(name) === undefined)) return [];
  const outcome =
    'Both releases have the same name and namespace, so Helm refuses the second, or each overwrites the other.';
  const certain = !names.some(({ assumed }) => assumed);
  return [{ key: `release ${names.map(textOf).join('/')}`, install, outcome, certain }];
}

function listExclusiveClaims(install: Install): ExclusiveClaim[] {
  const singleton = findSingletonClaim(install);
  return [...claimName(install), ...(singleton ? [{ ...singleton, install }] : [])];
}

/** Instances of one block whose cluster is unknown look alike, though each may be for another. */
function mayBeOnTwoClusters(first: Install, second: Install): boolean {
  const { cluster } = first.target();
  const isNamed = cluster.definition !== undefined || textOf(cluster.name) !== undefined;
  return first.kind === 'managed' && !isNamed && spanKey(first.at) === spanKey(second.at);
}

function describeDuplicateInstall(first: ExclusiveClaim, second: ExclusiveClaim): Problem {
  const { install, outcome } = second;
  const isCertain = [first, second].every(({ certain, install: each }) => certain && !each.assumed);
  const isSameTarget = first.install.target().guessed === install.target().guessed;
  return {
    address: install.address,
    subject: 'install',
    certain: isCertain && isSameTarget,
    span: install.at,
    title: `${formatInstallLabel(install)} is installed twice`,
    detail: `${code(first.install.address)} is on the same cluster. ${outcome} Keep one of them.`,
    related: [{ message: 'The other install', span: first.install.at }],
  };
}
