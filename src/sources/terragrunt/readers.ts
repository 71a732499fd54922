// Which units may read a file. The proof of a fix asks, and it must also hear of reads in branches that are not taken.
import { posix } from 'node:path';
import { readSourceFile } from '../../terraform/source/files.ts';
import type { FileMention, WrapperUse } from '../../terraform/types.ts';
import { contains, spanIn, spanKey } from '../../text/span.ts';
import type { TerragruntProject } from './project.ts';
import { listExpressions } from './syntax.ts';
import type { TerragruntUnit } from './unit.ts';

export class FileReaders {
  readonly #project: TerragruntProject;

  /** The project must have `forceAllBranches`. */
  constructor(project: TerragruntProject) {
    this.#project = project;
    for (const { config, wrapper } of project.units) {
      wrapper();
      config.inputs();
      for (const file of config.mergedFiles()) file.allLocals();
    }
  }

  /** The units that evaluate a Terragrunt file, or that run a file of Terraform code. */
  findUses(file: string): WrapperUse[] {
    return this.#project.units
      .filter(
        (unit) =>
          unit.evaluates(file) || unit.wrapper()?.source.files.some((each) => each.path === file || each.file === file),
      )
      .map((unit) => ({
        root: unit.folder,
        files: unit.configFiles(),
        addedCode: unit.wrapper()?.addedCode ?? [],
        module: this.#locateModule(unit),
      }));
  }

  #locateModule({ moduleFolder, address, folder, wrapper }: TerragruntUnit): WrapperUse['module'] {
    if (moduleFolder !== undefined) return { folder: moduleFolder };
    const call = wrapper()?.remoteCall?.block;
    const mounted = call && this.#project.terraform.repository.callee(folder, call);
    if (typeof mounted === 'string') return { folder: mounted };
    return address ? 'remote' : 'unknown';
  }

  findMentions(file: string): FileMention[] {
    const { units } = this.#project;
    const read = units.flatMap(({ evaluations }) => evaluations.flatMap(({ mentions }) => mentions.get(file) ?? []));
    const configFiles = new Set(units.flatMap((unit) => unit.configFiles()));
    const all = [...read, ...[...configFiles].flatMap((each) => this.#findInHooks(each, posix.basename(file)))];
    return [...new Map(all.map((mention) => [spanKey(mention.span), mention])).values()];
  }

  /** A hook is a command, which may read any file of the name that it has among its arguments. */
  #findInHooks(configFile: string, name: string): FileMention[] {
    const { body, text } = readSourceFile(this.#project.terraform.repository.snapshot, configFile, 'configuration');
    if (!body || !text.includes(name)) return [];
    const hooks = body.blocks.flatMap((block) => block.body.blocks).filter(({ type }) => type.name.endsWith('_hook'));
    return listExpressions(body)
      .filter((each) => each.kind === 'template' && text.slice(each.start, each.end).includes(name))
      .filter((each) => hooks.some((hook) => contains(hook, each)))
      .map((each) => ({ folder: posix.dirname(configFile), span: spanIn(configFile, each), certainty: 'possible' }));
  }
}
