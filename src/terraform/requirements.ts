import type { Expression } from '../hcl/ast.ts';
import { type Span, spanIn } from '../text/span.ts';
import { constantText, SourceBlock, attributeValueSpan, type SourceAttribute } from './source/blocks.ts';
import type { SourceFile } from './source/files.ts';
import type { ModuleSource } from './source/module-source.ts';
import { isOverrideFile } from './source/paths.ts';
import type { VersionRequirement } from './types.ts';
import { constraintToRange } from './versions.ts';

type Constraint = VersionRequirement['constraints'][number];

/** The text that an expression gives in every instance of a module. Undefined when it is unknown or they differ. */
export type TextEvaluator = (module: ModuleSource, file: string, expression: Expression) => string | undefined;

export function readTerraformRequirement(modules: readonly ModuleSource[]): VersionRequirement {
  const constraints = modules.flatMap((module) => {
    const blocks = module.blocks('terraform').filter((block) => block.attributes.has('required_version'));
    const override = blocks.findLast((block) => isOverrideFile(block.file));
    return (override ? [override] : blocks).flatMap((block) => {
      const attribute = block.attributes.get('required_version');
      if (!attribute) return [];
      const { value } = attribute.syntax;
      return parseConstraintAt(spanIn(attribute.file, value), constantText(value), 'other');
    });
  });
  return { constraints };
}

/** `name` is the provider's type, the last part of its source, whatever a module calls it. */
export function readProviderRequirement(
  name: string,
  modules: readonly ModuleSource[],
  lockFile: SourceFile,
  evaluate: TextEvaluator,
): VersionRequirement {
  // From Terraform 1.17 a provider's version may be a variable.
  const written = modules.flatMap((module) =>
    providerVersions(module, name).map(({ file, expression }) => ({
      span: spanIn(file, expression),
      text: constantText(expression) ?? evaluate(module, file, expression),
    })),
  );
  return {
    locked: findLockedVersion(lockFile, name),
    constraints: written.flatMap(({ span, text }) => parseConstraintAt(span, text, 'provider')),
    ...(written.some(({ text }) => text === undefined) && { hasUnknownConstraint: true }),
  };
}

/** It names providers that its caller must pass, and configures none itself. */
export const expectsProviders = (module: ModuleSource): boolean =>
  module.blocks('provider').length === 0 &&
  requiredProviders(module).some(([, { syntax }]) => findObjectItem(syntax.value, 'configuration_aliases'));

/** An override file's entry replaces the others. Any other repeat is kept, so that no constraint in view is lost. */
function requiredProviders(module: ModuleSource): [string, SourceAttribute][] {
  const entries = module
    .blocks('terraform')
    .flatMap((block) => block.blocks)
    .filter((block) => block.type === 'required_providers')
    .flatMap((block) => [...block.attributes]);
  const overrides = new Map(entries.filter(([, { file }]) => isOverrideFile(file)));
  return [...entries.filter(([localName]) => !overrides.has(localName)), ...overrides];
}

function providerVersions(module: ModuleSource, name: string): { file: string; expression: Expression }[] {
  const entries = requiredProviders(module);
  const byName = new Map(entries);
  const isRequestedProvider = (localName: string): boolean => {
    const source = constantText(findObjectItem(byName.get(localName)?.syntax.value, 'source'));
    return providerTypeFromSource(source ?? localName) === name;
  };

  const required = entries.flatMap(([localName, { file, syntax }]) => {
    const version = syntax.value.kind === 'object' ? findObjectItem(syntax.value, 'version') : syntax.value;
    return version && isRequestedProvider(localName) ? { file, expression: version } : [];
  });
  const configured = module.blocks('provider').flatMap((block) => {
    const version = block.attributes.get('version');
    return version && isRequestedProvider(block.label) ? { file: version.file, expression: version.syntax.value } : [];
  });
  return [...required, ...configured];
}

function findLockedVersion({ file, body }: SourceFile, name: string): VersionRequirement['locked'] {
  const block = body?.blocks
    .map((syntax) => new SourceBlock(file, false, syntax))
    .find(({ type, label }) => type === 'provider' && providerTypeFromSource(label) === name);
  const attribute = block?.attributes.get('version');
  const version = block?.constant('version');
  return attribute && version !== undefined ? { version, span: attributeValueSpan(attribute) } : undefined;
}

const providerTypeFromSource = (source: string): string => source.slice(source.lastIndexOf('/') + 1).toLowerCase();

const findObjectItem = (object: Expression | undefined, name: string): Expression | undefined =>
  object?.kind === 'object' ? object.items.find(({ key }) => constantText(key) === name)?.value : undefined;

function parseConstraintAt(span: Span, text: string | undefined, subject: 'provider' | 'other'): Constraint[] {
  const range = text === undefined ? undefined : constraintToRange(text, subject);
  return text !== undefined && range !== undefined ? [{ text, range, span }] : [];
}
