import type { Source } from './source.ts';
import { terraform } from './terraform/source.ts';

export const SOURCES: readonly Source[] = [terraform];
