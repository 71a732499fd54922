// An oxlint plugin that holds the layering of src/. See docs/dev/architecture.md.
import { dirname, relative, resolve, sep } from 'node:path';

const SRC = resolve(import.meta.dirname, '../../src');

const BASE = ['product.ts', 'util/', 'text/'];
const VALUES = [...BASE, 'value/'];
const KNOWLEDGE = [...VALUES, 'helm/', 'catalog/'];
const TERRAFORM = ['hcl/', 'terraform/', 'sources/terraform/'];
const RULES = [...KNOWLEDGE, 'model/', 'analysis/', 'findings/', 'rules/'];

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
  'model/': KNOWLEDGE,
  'sources/terraform/': [...KNOWLEDGE, ...TERRAFORM, 'snapshot/', 'model/', 'analysis/'],
  'analysis/': [...KNOWLEDGE, 'model/', 'findings/', 'rules/'],
  'findings/': [...VALUES, 'helm/', 'model/'],
  'rules/': [...RULES, ...TERRAFORM],
  'fix/': [...VALUES, 'snapshot/', 'hcl/', 'helm/', 'model/', 'findings/', 'sources/terraform/model.ts'],
  'config/': [...BASE, 'snapshot/', 'findings/'],
  'engine/': [...RULES, ...TERRAFORM, 'snapshot/', 'fix/', 'config/'],
  'report/': [...BASE, 'snapshot/', 'findings/', 'engine/types.ts'],
  'cli/': [...KNOWLEDGE, 'snapshot/', 'config/', 'findings/', 'report/', 'engine/'],
  'github/': [...BASE, 'snapshot/', 'config/', 'findings/', 'report/', 'engine/'],
  'cli.ts': ['cli/'],
  'action.ts': ['github/'],
};

const pathInSrc = (path) => relative(SRC, path).replaceAll(sep, '/');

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
      if (allowed.some((prefix) => target.startsWith(prefix))) return;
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
