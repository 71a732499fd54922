// Which charts and managed add-ons call AWS.
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { AwsCaller } from '../../catalog/profile.ts';
import type { Install } from '../../model/install.ts';

/** Whether a name, such as `attach_ebs_csi_policy`, is one that people give to what is meant for the caller. */
export const matchesNickname = (caller: AwsCaller | undefined, name: string): boolean =>
  caller?.nickname.test(name.toLowerCase().replaceAll('_', '-')) ?? false;

export const findAwsCaller = (install: Install): AwsCaller | undefined => findPublishedProfile(install)?.aws;
