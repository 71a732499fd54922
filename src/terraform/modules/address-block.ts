import type { Expression } from '../../hcl/ast.ts';
import { unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { symbol } from '../evaluate/traversal.ts';
import { valueSpanOf } from '../source/blocks.ts';
import { LazyBlock } from './block.ts';
import { keyText } from './expansion.ts';
import type { InstanceSetting } from './instances.ts';

/** `import`, `moved` or `removed`: its `to` and `from` are addresses, of things that need not be declared. */
export class AddressBlock extends LazyBlock {
  readonly #instance: InstanceSetting;

  constructor(setting: InstanceSetting) {
    super(setting);
    this.#instance = setting;
  }

  override attribute(name: string, sceptical = false): Value | undefined {
    const { source, module, scope } = this.#instance;
    const attribute = source.attributes.get(name);
    if (!attribute || (name !== 'to' && name !== 'from')) return super.attribute(name, sceptical);

    const origin = valueSpanOf(attribute);
    const keyOf = (key: Expression): Value =>
      module.evaluation.valueOf({ name, span: origin, compute: () => scope.with({ file: origin.file }).evaluate(key) });
    const address = addressOf(attribute.syntax.value, keyOf);
    if (address === undefined) return unknown('it is not an address', { origin });
    return { ...symbol({ address: module.qualify(address), path: [] }), origin };
  }
}

function addressOf(expression: Expression, keyOf: (key: Expression) => Value): string | undefined {
  if (expression.kind === 'variable') return expression.name;
  if (expression.kind !== 'attribute' && expression.kind !== 'index') return undefined;
  const step = expression.kind === 'attribute' ? `.${expression.name.name}` : keyText(keyOf(expression.key));
  return addressOf(expression.target, keyOf)?.concat(step);
}
