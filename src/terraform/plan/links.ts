// The attributes that stay symbols although a plan knows them.
//
// The model joins a release to its role, and a role to its policy and cluster, by reference. Text that is built from
// `aws_iam_role.x.arn` keeps that reference only while the ARN is unknown. With the ARN filled in, the role would look
// like one from elsewhere, and its trust policy would no longer be checked.
import { toPieces } from '../../value/strings.ts';
import type { Reference, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';

const INSTANCE_KEY = /\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]/g;
/** Module calls, resources of the providers that the model reads, and the data sources for roles, policies and clusters. */
const MODELLED = /^(?:module\.[^.]+\.)*(?:module\.[^.]+$|(?:aws|helm|kubernetes|kubectl|time)_|data\.aws_(?:iam|eks)_)/;
const IDENTIFIER = /(?:^|_)(?:arns?|ids?|names?|url|endpoint|issuer|json|provider|profile|role|policy)$/;
/** That the version is looked up at each plan matters more than today's answer. */
const VERSION_LOOKUP = /(?:^|\.)data\.aws_eks_addon_version\./;

export const isModelled = (address: string): boolean => MODELLED.test(address.replace(INSTANCE_KEY, ''));

export function isLink({ address, path }: Reference): boolean {
  const name = path.findLast((step) => typeof step === 'string');
  return isModelled(address) && (name === undefined || IDENTIFIER.test(name) || VERSION_LOOKUP.test(address));
}

export const holdsLink = (whole: Value): boolean =>
  [...walkValue(whole)].some(({ value }) =>
    value.kind === 'partial'
      ? toPieces(value).some((piece) => 'hole' in piece && holdsLink(piece.hole))
      : value.kind === 'unknown' && value.reference !== undefined && isLink(value.reference),
  );
