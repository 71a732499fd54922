// A role annotation that the chart passes on, but under a key or to an object that EKS does not look at.
import { listPossibleArns } from '../../model/identity.ts';
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { readAnnotations, ROLE_ANNOTATION, type DeclaredAccount } from '../../model/objects.ts';
import type { Problem } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { startsWithPath, valueAt } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import { walkValue } from '../../value/walk.ts';
import type { KeyPath } from '../../value/value.ts';
import { resembles } from '../../text/similar.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { formatAccount, accountSubject } from './naming.ts';

const looksLikeRoleKey = (key: string): boolean =>
  resembles(key, ROLE_ANNOTATION) || /^eks\.[\w.]+\/(?:iam-)?role(?:[-_]?arn)?$/i.test(key);

export function checkMisplacedRoleAnnotation(
  account: InstallAccount,
  ignoredKeysAreReported: boolean,
): Problem | undefined {
  const { install, annotationsPath } = account;
  const accounts = listServiceAccounts(install);
  const isTheOne = account.isController || accounts.length === 1;
  if (install.kind !== 'helm' || !annotationsPath || !isTheOne || !account.created) return undefined;
  if (accounts.some(({ roleArn }) => roleArn?.origin)) return undefined;
  // Values that are out of view may set the right key too, but they cannot make the wrong one work.
  const maySetItToo = !areAllValueKeysKnown(install) || install.callerMaySupplyValues();
  // Deeper down, or in a list, they may be those of another account: a subchart's, or one in `extraObjects`.
  const isBesideAccount = (path: KeyPath): boolean =>
    /annotations$/i.test(String(path.at(-2))) && startsWithPath(annotationsPath, path.slice(0, -2));
  const [from, another] = Array.from(walkValue(install.values.effective), ({ path }) => path).filter(
    (path) =>
      looksLikeRoleKey(String(path.at(-1))) &&
      isBesideAccount(path) &&
      (!ignoredKeysAreReported || findNewestChartKnowledge(install)?.hasNoEffect(path) === false),
  );
  const layer = from && install.values.layers.findLast(({ tree, injected }) => !injected && valueAt(tree, from));
  const arn = layer && valueAt(layer.tree, from);
  if (!layer || !arn || listPossibleArns(arn).length === 0) return undefined;

  const to = [...annotationsPath, ROLE_ANNOTATION];
  const who = formatAccount(account);
  return {
    address: install.address,
    subject: accountSubject(account),
    certain: account.certain && !maySetItToo && !arn.assumed && !arn.conditional,
    span: arn.origin ?? install.at,
    title: `The role annotation never reaches the service account ${who}`,
    detail: `EKS reads only ${code(ROLE_ANNOTATION)}, and only on the service account, so the pods will not get the role. Set ${formatPathAsCode(to)}.`,
    intent:
      another || maySetItToo
        ? undefined
        : {
            title: `Move it to ${formatPathAsCode(to)}`,
            effect: `New pods of ${who} get that role, in place of their node's.`,
            steps: [{ kind: 'move-value', layer, from, to }],
          },
  };
}

/** The same slip on an account that is declared beside the chart. */
export function checkMistypedRoleKey(account: DeclaredAccount): Problem | undefined {
  const entry = listEntries(readAnnotations(account)).items.find(
    ({ key }) => !key.sensitive && key.value !== ROLE_ANNOTATION && looksLikeRoleKey(key.value),
  );
  if (!entry || account.roleArn || listPossibleArns(entry.value).length === 0) return undefined;
  return {
    address: account.address,
    subject: accountSubject(account),
    certain: !entry.value.assumed && !entry.value.conditional,
    span: entry.key.origin ?? account.at,
    title: `The role annotation never reaches the service account ${formatAccount(account)}`,
    detail: `EKS does not read ${code(entry.key.value)}, so the pods will not get the role. Write ${code(ROLE_ANNOTATION)}.`,
  };
}
