import Range from 'semver/classes/range.js';
import type { Configuration } from '../../terraform/types.ts';
import { constraintToRange, possibleMajors } from '../../terraform/versions.ts';
import type { HelmMajor } from '../model.ts';
import type { ModuleCall } from './types.ts';

const MAJORS: HelmMajor[] = [2, 3];

/** Whether any version that the call may take accepts that major. */
function accepts({ likely }: ModuleCall, major: HelmMajor): boolean {
  const constraints = new Set(likely.map((facts) => facts.providerConstraint('helm')));
  const allows = (constraint: string | undefined): boolean =>
    constraint === undefined || new Range(constraintToRange(constraint) ?? '*').intersects(new Range(`${major}.x`));
  return constraints.size === 0 || [...constraints].some(allows);
}

export function helmMajorsOf(configuration: Configuration, calls: readonly ModuleCall[]): HelmMajor[] {
  const possible = possibleMajors(configuration.providerVersion('helm'), MAJORS);
  return MAJORS.filter((major) => possible.includes(major) && calls.every((call) => accepts(call, major)));
}
