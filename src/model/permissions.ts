// What a role may do. Everything here errs on the side of more: a statement that may exist is listed, and an unknown
// action or resource may be any. So the model can prove that something is not allowed, and never that it is.
import type { Span } from '../text/span.ts';
import { string, textOf } from '../value/access.ts';
import { mayMatch } from '../value/matching.ts';
import type { Value } from '../value/value.ts';
import type { PolicyStatement } from './identity.ts';

/** With `NotAction` or `NotResource`, the actions or the resources are one unknown item. */
export interface PermissionStatement extends PolicyStatement {
  readonly sid?: Value;
  readonly resources: readonly Value[];
  /** Its actions are written as a list, and not as one string. */
  readonly hasActionList?: boolean;
  /** Its whole text, when it is typed out once as a `statement` block or as an object in IAM's own notation. */
  readonly text?: { readonly form: 'block' | 'json'; readonly span: Span };
}

/** How a module that makes a policy can be brought to allow more. */
export type ModuleRemedy = { readonly version: string } | { readonly inputs: readonly string[] };

export interface Policy {
  /** Of the block that holds its text, or that attaches it when its text is not in the repository. */
  readonly address: string;
  readonly at: Span;
  /** `resource`: a resource's own policy, such as a bucket's, that mentions the role. */
  readonly author: 'repository' | 'aws' | 'module' | 'project' | 'resource';
  /** For a policy that AWS manages. */
  readonly name?: string;
  /** The ARN by which it is attached, if that is written as one of AWS's own. */
  readonly managedArn?: Value;
  readonly statements: readonly PermissionStatement[];
  /** Why it may have other statements. Follows "because". */
  readonly unread?: string;
  /** Which statements it has rests on a default that nothing in view confirms. */
  readonly assumed?: boolean;
  /** It may not be attached to this role. */
  readonly mayNotApply?: boolean;
  readonly isInline?: boolean;
  /** Its text is fully known, and is not JSON. */
  readonly isMalformed?: boolean;
  /** The attachment, if it is one that detaches the policy from every other role, user and group in the account. */
  readonly exclusiveAttachment?: { readonly address: string; readonly at: Span };
  /** For a module's policy: the first later version, or else the fewest inputs, with which `isEnough` holds. */
  findRemedy?(isEnough: (statements: readonly PermissionStatement[]) => boolean): ModuleRemedy | undefined;
}

/** Statements that a module is given for its role, and drops because a switch is off. */
export interface UnattachedPolicy {
  readonly input: string;
  readonly at: Span;
  /** The input that would attach them. */
  readonly switchName: string;
  /** The module call. */
  readonly block: Span;
  /** False when the input may be empty. */
  readonly hasStatements: boolean;
  readonly certain: boolean;
}

export interface Permissions {
  readonly policies: readonly Policy[];
  readonly unattached: readonly UnattachedPolicy[];
  /** Why the role may have other statements than those of `policies`. Follows "because". */
  readonly unread?: string;
  /** A caller of this code, or another value for a default, could give it more. */
  readonly assumed: boolean;
}

export const unreadPermissions = (reason: string): Permissions => ({
  policies: [],
  unattached: [],
  unread: reason,
  assumed: false,
});

export const listStatements = ({ policies }: Permissions): PermissionStatement[] =>
  policies.flatMap(({ statements }) => statements);

const mayHaveAction = ({ effect, actions }: PermissionStatement, action: Value): boolean =>
  textOf(effect) !== 'Deny' &&
  actions.some((pattern) => mayMatch(pattern, action, { wildcards: true, ignoreCase: true }));

/** The statements that may allow the action, whatever their resources and conditions. */
export const filterAllowing = (statements: readonly PermissionStatement[], action: string): PermissionStatement[] =>
  statements.filter((statement) => mayHaveAction(statement, string(action)));

/** False only when none of the statements allows the action, on any resource and under any condition. */
export const mayAllow = (statements: readonly PermissionStatement[], action: string): boolean =>
  statements.some((statement) => mayHaveAction(statement, string(action)));
