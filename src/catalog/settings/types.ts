// Settings that a chart takes and that cannot work. A chart's templates do not show why, so a profile names its checks.
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import type { KeyPath, Value } from '../../value/value.ts';

export interface ConfiguredRelease {
  readonly chartName: string;
  /** The user's values, without the chart's defaults. */
  readonly values: Value;
  readonly namespace: Value;
  readonly knowledge?: ChartKnowledge;
  /** Every key that it sets is in view, so a key that is not among its values has the chart's default. */
  readonly isComplete: boolean;
  /** Whether the version that Helm takes is known, and meets the constraint. */
  readonly isVersion: (constraint: string) => boolean;
}

export interface SettingFault {
  /** The value to point at. The release is marked if that value is not set. */
  readonly path: KeyPath;
  readonly title: string;
  readonly detail: string;
}

/** `listOthers` gives the other releases of catalog charts on the same cluster. Few checks need them. */
export type SettingCheck = (release: ConfiguredRelease, listOthers: () => ConfiguredRelease[]) => SettingFault[];
