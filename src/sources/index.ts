import { argocd } from './argocd/source.ts';
import { flux } from './flux/source.ts';
import { helmfile } from './helmfile/source.ts';
import { kustomize } from './kustomize/source.ts';
import { manifests } from './manifests/source.ts';
import type { Source } from './source.ts';
import { terraform } from './terraform/source.ts';
import { terragrunt } from './terragrunt/source.ts';

export const SOURCES: readonly Source[] = [terraform, terragrunt, argocd, flux, helmfile, kustomize, manifests];
