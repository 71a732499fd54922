// The part of a profile that says which AWS actions an add-on calls. A published policy lists more than most installs
// use, so these come from the controller's source. An action that is published and not named here is optional.
import { compareVersions } from '../constraint.ts';

/** What the code beside an install shows of the features in use. Each answer is false when that is out of view. */
export interface FeatureEvidence {
  /** Tests each value, written as `path.to.key=text`. */
  readonly hasValue: (pattern: RegExp) => boolean;
  /** Tests each annotation, and each field of `spec`, written in the same way. */
  readonly hasObject: (kinds: readonly string[], pattern: RegExp) => boolean;
  /** The cluster has a managed node group that may shrink to no nodes. */
  readonly hasEmptyManagedGroup: () => boolean;
}

export interface ActionNeed {
  readonly actions: readonly string[];
  /** What happens without them, as a clause that follows "Without them,". */
  readonly consequence: string;
  /** The first version of the controller that calls them. */
  readonly from?: string;
  /** The first version that no longer does. */
  readonly before?: string;
  /** One of the actions is enough. */
  readonly anyOf?: boolean;
  /** The ARN that they must be allowed on, where a policy for other resources is a known mistake. */
  readonly resource?: string;
  /** They tag a resource as it is created, so a statement that forbids this tag in the request does not count. */
  readonly creationTag?: string;
  /** They belong to a job that an install may be denied on purpose, and are needed once the role allows one of these. */
  readonly alongside?: readonly string[];
  /** They are called only for a feature. */
  readonly when?: (evidence: FeatureEvidence) => boolean;
  /** A value that stops the calls, in the form of `hasValue`. */
  readonly unless?: RegExp;
  /** The controller carries on without them, or calls them only on occasions that most installs meet. */
  readonly isSurvivable?: boolean;
}

/** A tag that older versions put on what they created, and that the conditions of older policies test. */
export interface RetiredTag {
  readonly tag: string;
  /** The first version that does not set it. */
  readonly since: string;
  readonly successor: string;
  readonly isSetByUser: (evidence: FeatureEvidence) => boolean;
}

export interface PermissionNeeds {
  /** Matches the names that the chart and the project's guides give to the service account. */
  readonly account: RegExp;
  /** The oldest version to reckon with when the version is unknown. Undefined: any. */
  readonly oldestVersion?: string;
  readonly needs: readonly ActionNeed[];
  readonly retiredTags?: readonly RetiredTag[];
  /** Where objects name roles that the controller passes to EC2: the kind, and the field of its `spec`. */
  readonly passesRoles?: { readonly kind: string; readonly field: string };
}

/** `actions('ec2', 'DescribeSubnets CreateTags')` */
export const actions = (service: string, names: string): string[] =>
  names.split(/\s+/).map((name) => `${service}:${name}`);

export const holdsAtVersion = ({ from, before }: ActionNeed, version: string): boolean =>
  (from === undefined || compareVersions(from, version) <= 0) &&
  (before === undefined || compareVersions(version, before) < 0);
