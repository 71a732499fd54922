// Values that Terraform cannot render, or that it renders as something other than a map.
import type { Problem } from '../../findings/finding.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { toPieces } from '../../value/strings.ts';
import type { TemplateFault, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { describeType } from '../values/violations.ts';

function describeTemplateFault(fault: TemplateFault): Pick<Problem, 'subject' | 'title' | 'detail'> {
  if (fault.kind === 'not-text') {
    return {
      subject: 'interpolation',
      title: `A template puts ${describeType(fault.found)} into its text`,
      detail: `Terraform interpolates only strings, numbers and booleans, so the plan fails. Wrap it in ${code('jsonencode')}, whose result is YAML too.`,
    };
  }
  return {
    subject: `template variable ${fault.name}`,
    title: `The template is not given the variable ${code(fault.name)}`,
    detail: `A template sees only the variables that its call lists, so the plan fails. Add it there, or write ${code('$${')} if the text is meant for the chart. That holds in a YAML comment too.`,
  };
}

export function checkTemplates({ address, at, values, conditional, assumed }: HelmInstall): Problem[] {
  const texts = [
    ...(values.documents ?? []),
    ...values.layers.flatMap(({ tree, injected }) =>
      injected ? [] : Array.from(walkValue(tree), ({ value }) => value),
    ),
  ];
  const problems = texts.flatMap((text) =>
    toPieces(text).flatMap((piece): Problem[] => {
      const hole = 'hole' in piece && piece.hole.kind === 'unknown' ? piece.hole : undefined;
      if (!hole?.templateFault || hole.sensitive) return [];
      const isOneBranch = text.conditional || hole.conditional;
      // The condition may be a test of the value's type.
      if (isOneBranch && hole.templateFault.kind === 'not-text') return [];
      return [
        {
          ...describeTemplateFault(hole.templateFault),
          address,
          certain: !isOneBranch && !conditional && !assumed && !text.assumed,
          span: hole.origin ?? at,
          related: [{ message: 'This release takes the values', span: at }],
        },
      ];
    }),
  );
  const first = Array.from(groupBy(problems, ({ span }) => spanKey(span)).values(), ([problem]) => problem);
  return Array.from(groupBy(first, ({ subject }) => subject).values(), ([problem]) => problem);
}

function adviseOnDocument(source: Value): string | undefined {
  if (source.kind !== 'string' && source.kind !== 'partial') return undefined;
  const encoded = source.encodes?.value;
  if (encoded?.kind === 'list') return 'This encodes a list. Encode each of its items instead.';
  // An empty default stands for what a caller is to supply.
  if (encoded?.kind === 'partial' || (encoded?.kind === 'string' && !encoded.assumed))
    return 'This encodes text, which makes one quoted string of it. Pass the text as it is.';
  const isPath = source.kind === 'string' && /^[\w./-]+\.(?:ya?ml|tpl|tftpl)$/.test(source.value);
  return isPath ? `This is the name of a file. Read it with ${code('file')} or ${code('templatefile')}.` : undefined;
}

export function checkDocumentsAreMaps({ address, at, values, block }: HelmInstall): Problem[] {
  if (block.tool !== 'terraform') return [];
  const problems = (values.documents ?? []).flatMap((source): Problem[] => {
    const advice = adviseOnDocument(source);
    if (!advice) return [];
    return [
      {
        address,
        subject: 'document',
        certain: !source.assumed && !source.conditional,
        span: source.origin ?? at,
        title: 'The values are not a YAML map',
        detail: `Each item of ${code('values')} must be the text of a map, so the release fails. ${advice}`,
      },
    ];
  });
  return problems.slice(0, 1);
}
