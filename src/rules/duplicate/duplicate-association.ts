import { isOffByDefault } from '../../model/declaration.ts';
import type { Association } from '../../model/identity.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { indexByName, isSameText } from '../../value/matching.ts';
import { toPieces } from '../../value/strings.ts';
import { readableName } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

/** Instances of one block share the expression that names their cluster. If its value is unknown, each may have its own. */
function isOnSameCluster(a: Association, b: Association): boolean {
  const isSameRegion = a.region && b.region ? isSameText(a.region, b.region) : a.region === b.region;
  const { definition, name } = a.cluster;
  const isComputed = name && toPieces(name).some((piece) => 'hole' in piece && !piece.hole.reference);
  const mayDiffer = a !== b && spanKey(a.at) === spanKey(b.at) && isComputed;
  return a.cluster === b.cluster && (definition !== undefined || (isSameRegion && !mayDiffer));
}

const isForSameAccount = (a: Association, b: Association): boolean =>
  isOnSameCluster(a, b) && isSameText(a.namespace, b.namespace) && isSameText(a.serviceAccount, b.serviceAccount);

/** Two that are off by default may be alternatives, unless they have the same condition and give the same role. */
const existTogether = (a: Association, b: Association): boolean =>
  a.conditional === b.conditional &&
  (!a.conditional || (a.condition === b.condition && isSameText(a.roleArn, b.roleArn)));

export const duplicateAssociation: Rule = {
  id: 'duplicate-association',
  summary: 'A service account has two Pod Identity associations',
  *check({ model }) {
    const associations = model.identities
      .associations()
      .filter((each) => each.declaredIn === undefined && (!each.conditional || isOffByDefault(each)));
    // A module's default comes first, so that the finding stands on the association that somebody wrote.
    const ordered = associations.toSorted((a, b) => Number(b.implicit ?? false) - Number(a.implicit ?? false));
    const named = indexByName(ordered, ({ serviceAccount }) => serviceAccount);
    for (const association of ordered) {
      const { address, key, at, namespace, serviceAccount } = association;
      const first = named(serviceAccount).find(
        (other) => isForSameAccount(other, association) && existTogether(other, association),
      );
      // Instances of one block can share the text of an unknown name without sharing its value.
      const isUnknown = [namespace, serviceAccount].some(({ kind }) => kind !== 'string');
      if (!first || first === association || isUnknown) continue;
      const evidence = [first, association].flatMap((each) => [each, each.namespace, each.serviceAccount]);
      yield {
        address,
        subject: key,
        certain: !evidence.some(({ assumed }) => assumed),
        span: at,
        title: `${code(`${readableName(namespace)}/${readableName(serviceAccount)}`)} has two Pod Identity associations`,
        detail: `${code(first.address)} ${first.implicit ? 'creates one by default' : 'creates one too'}. EKS allows one association for a service account, so the apply fails on the second. Keep one, with a role that has all the permissions needed.`,
        related: [{ message: 'The other association is declared here', span: first.at }],
      };
    }
  },
};
