// An oxlint plugin that holds the layering of src/. See docs/dev/architecture.md.
import { dirname, relative, resolve, sep } from 'node:path';

const SRC = resolve(import.meta.dirname, '../../src');

const BASE = ['product.ts', 'util/', 'text/'];
const VALUES = [...BASE, 'value/'];
const KNOWLEDGE = [...VALUES, 'helm/', 'catalog/'];
const TERRAFORM = ['hcl/', 'terraform/', 'sources/terraform/'];
const SOURCES = [...KNOWLEDGE, 'snapshot/', 'model/', 'analysis/', 'sources/'];
const RULES = [...KNOWLEDGE, 'model/', 'analysis/', 'findings/', 'rules/'];

/** The rules that are about Terraform itself, with their helpers. All other rules read only the neutral model. */
const TERRAFORM_RULES = [
  'rules/terraform-rule.ts',
  'rules/addon/addon-resolve-conflicts.ts',
  'rules/common/provider-majors.ts',
  'rules/coredns/',
  'rules/helm/helm-blocks.ts',
  'rules/helm/helm-input-unused.ts',
  'rules/helm/helm-provider-syntax.ts',
  'rules/helm/helm-set-syntax.ts',
  'rules/helm/helm-version-range.ts',
  'rules/module/',
  'rules/object/object-encoded-twice.ts',
  'rules/rbac/',
  'rules/startup/startup-cni-after-nodes.ts',
  'rules/startup/startup-manifest-before-crd.ts',
  'rules/startup/startup-no-cluster-access.ts',
  'rules/startup/startup-port-blocked.ts',
];

/** These must be allowed by name: to allow `rules/` or `sources/` is not enough. */
const RESTRICTED = [...TERRAFORM, ...TERRAFORM_RULES];

/**
 * What each part of src/ may import besides its own files. The longest key that a file's path starts with applies, and
 * a file under no key may import nothing, so a new folder needs a line here.
 */
const ALLOWED = {
  'util/': [],
  'text/': BASE,
  'value/': BASE,
  'snapshot/': BASE,
  'hcl/': VALUES,
  'terraform/': [...VALUES, 'snapshot/', 'hcl/'],
  'helm/': VALUES,
  'catalog/': [...VALUES, 'snapshot/', 'helm/'],
  'modules/': [...KNOWLEDGE, 'snapshot/', 'terraform/', 'sources/terraform/modules/source.ts'],
  'model/': KNOWLEDGE,
  'sources/': SOURCES,
  'sources/index.ts': [...SOURCES, 'sources/terraform/source.ts'],
  'sources/source.ts': [...SOURCES, 'terraform/types.ts'],
  'sources/terraform/': [...SOURCES, ...TERRAFORM],
  'sources/argocd/terraform.ts': [...SOURCES, ...TERRAFORM],
  'sources/terragrunt/': [...SOURCES, ...TERRAFORM],
  'analysis/': [...KNOWLEDGE, 'model/', 'findings/'],
  'findings/': [...VALUES, 'helm/', 'model/'],
  'rules/': RULES,
  'rules/index.ts': [...RULES, ...TERRAFORM_RULES],
  ...Object.fromEntries(TERRAFORM_RULES.map((path) => [path, [...RULES, ...RESTRICTED]])),
  'fix/': [...VALUES, 'snapshot/', 'hcl/', 'helm/', 'model/', 'findings/', 'sources/terraform/model.ts'],
  'config/': [...BASE, 'snapshot/', 'findings/'],
  'engine/': [...RULES, ...TERRAFORM, 'sources/', 'snapshot/', 'modules/', 'fix/', 'config/'],
  'report/': [...BASE, 'snapshot/', 'findings/', 'engine/types.ts', 'engine/upgrade/types.ts'],
  'workspace/': [...BASE, 'snapshot/', 'terraform/plan/', 'config/', 'findings/', 'modules/', 'engine/'],
  'api.ts': [...BASE, 'modules/', 'engine/', 'report/', 'workspace/'],
  // The front ends reach the engine through api.ts only.
  'cli/': [...KNOWLEDGE, 'snapshot/', 'findings/', 'report/', 'workspace/workspace.ts', 'api.ts'],
  'github/': [...BASE, 'snapshot/', 'config/', 'findings/', 'report/', 'api.ts'],
  'library.ts': ['api.ts'],
  'cli.ts': ['cli/'],
  'action.ts': ['github/'],
};

const pathInSrc = (path) => relative(SRC, path).replaceAll(sep, '/');

const isRestricted = (path) => RESTRICTED.some((prefix) => path.startsWith(prefix));

const allowedImports = {
  create(context) {
    const file = pathInSrc(context.filename);
    const [layer] = Object.keys(ALLOWED)
      .filter((prefix) => file.startsWith(prefix))
      .sort((a, b) => b.length - a.length);
    const allowed = layer ? [layer, ...ALLOWED[layer]] : [];

    function check({ source }) {
      if (!source?.value?.startsWith('.')) return;
      const target = pathInSrc(resolve(dirname(context.filename), source.value));
      if (allowed.some((prefix) => target.startsWith(prefix) && isRestricted(prefix) === isRestricted(target))) return;
      const message = `src/${layer ?? file} may not import src/${target}. The allow-list is in scripts/lint/layers.js.`;
      context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'layers' }, rules: { 'allowed-imports': allowedImports } };
