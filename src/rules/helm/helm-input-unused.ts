import type { TerraformInstall } from '../../sources/terraform/model.ts';
import { code } from '../../text/prose.ts';
import { splitIntoWords } from '../../text/similar.ts';
import { nameStem } from '../../text/stem.ts';
import type { TerraformRule } from '../terraform-rule.ts';

interface Purpose {
  /** What is left of the input's name without the add-on's. */
  readonly words: RegExp;
  /** The release has nothing else that serves this purpose. */
  isLacking(install: TerraformInstall): boolean;
  readonly outcome: string;
}

const hasMember = ({ declaredBy }: TerraformInstall, pattern: RegExp): boolean =>
  declaredBy.members.some(({ name }) => pattern.test(name));

const PURPOSES: readonly Purpose[] = [
  {
    words: /^(?:enabled?|install|create|deploy)$/,
    isLacking: (install) => !hasMember(install, /^(?:count|for_each)$/),
    outcome: `is installed whatever it says. Use it in ${code('count')}`,
  },
  {
    words: /^(?:helm)?(?:chart)?version$/,
    isLacking: ({ declaredBy }) => /^(?:"[^$]*")?$/.test(declaredBy.attributeSourceText('version') ?? ''),
    outcome: `does not get that version. Use it in ${code('version')}`,
  },
  {
    words: /^(?:helm)?(?:chart)?values$/,
    isLacking: (install) => !hasMember(install, /^values$/),
    outcome: `does not get these values. Pass it in ${code('values')}`,
  },
];

/** The name without the add-on's: `enable` for `var.enable_external_dns`. In a module of one release, it needs none. */
function listRemainders(name: string, { declaredBy, name: chart }: TerraformInstall, isAlone: boolean): string[] {
  const text = splitIntoWords(name.slice(name.indexOf('.') + 1)).join('');
  const stems = [chart ?? '', declaredBy.name].map(nameStem).filter((stem) => stem !== '' && text.includes(stem));
  const remainders = stems.map((stem) => text.replace(stem, '').replace(/aws|eks/, ''));
  // A bare `version` or `enabled` is often a part of an interface that all of a team's modules share.
  return isAlone && /values$|chartversion$/.test(text) ? [...remainders, text] : remainders;
}

export const helmInputUnused: TerraformRule = {
  id: 'helm-input-unused',
  summary: 'A variable or a local that is named for a release never reaches it',
  *check({ model }) {
    const releases = model.installs.filter(
      ({ declaredBy }) => 'type' in declaredBy && declaredBy.type === 'helm_release',
    );
    for (const install of releases) {
      const { module } = install.declaredBy;
      const lacking = PURPOSES.filter((purpose) => purpose.isLacking(install));
      for (const { name, span, isRetired } of lacking.length > 0 ? module.unusedNames() : []) {
        const isAlone = releases.every((other) => other === install || other.declaredBy.module !== module);
        const remainders = listRemainders(name, install, isAlone);
        const purpose = lacking.find(({ words }) => remainders.some((rest) => words.test(rest)));
        if (!purpose || isRetired) continue;
        yield {
          address: install.address,
          subject: name,
          certain: false,
          span,
          title: `${code(name)} is never used`,
          detail: `${code(`helm_release.${install.declaredBy.name}`)} ${purpose.outcome}, or remove it.`,
          related: [{ message: 'This is the release', span: install.at }],
        };
      }
    }
  },
};
