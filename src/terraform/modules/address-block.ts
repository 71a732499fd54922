import type { Expression } from '../../hcl/ast.ts';
import { unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { symbolicValue } from '../evaluate/traversal.ts';
import { attributeValueSpan } from '../source/blocks.ts';
import { LazyBlock } from './block.ts';
import { formatInstanceKey } from './expansion.ts';
import type { InstanceContext } from './instances.ts';

/** `import`, `moved` or `removed`: its `to` and `from` are addresses, of things that need not be declared. */
export class AddressBlock extends LazyBlock {
  readonly #instance: InstanceContext;

  constructor(context: InstanceContext) {
    super(context);
    this.#instance = context;
  }

  override attribute(name: string, defaultsAreUnknown = false): Value | undefined {
    const { source, module, scope } = this.#instance;
    const attribute = source.attributes.get(name);
    if (!attribute || (name !== 'to' && name !== 'from')) return super.attribute(name, defaultsAreUnknown);

    const origin = attributeValueSpan(attribute);
    const evaluateKey = (key: Expression): Value =>
      module.evaluation.force({ name, span: origin, compute: () => scope.with({ file: origin.file }).evaluate(key) });
    const address = formatAddress(attribute.syntax.value, evaluateKey);
    if (address === undefined) return unknown('it is not an address', { origin });
    return { ...symbolicValue({ address: module.qualify(address), path: [] }), origin };
  }
}

function formatAddress(expression: Expression, evaluateKey: (key: Expression) => Value): string | undefined {
  if (expression.kind === 'variable') return expression.name;
  if (expression.kind !== 'attribute' && expression.kind !== 'index') return undefined;
  const step =
    expression.kind === 'attribute' ? `.${expression.name.name}` : formatInstanceKey(evaluateKey(expression.key));
  return formatAddress(expression.target, evaluateKey)?.concat(step);
}
