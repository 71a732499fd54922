/** One spelling for the HTTPS and SSH addresses of a Git repository. */
export const normaliseGitUrl = (url: string | undefined): string | undefined =>
  url
    ?.replace(/^\w+:\/\/|\.git\/?$|\/$/g, '')
    .replace(/^[^/@]*@/, '')
    .replace(/:(?:\d+\/)?/, '/')
    .toLowerCase();

/** An address such as `github.com/your-org/fleet`, which whoever adopts the files is to replace. */
export const isStandInUrl = (url: string): boolean =>
  /[/:.](?:your[-_]?(?:git|org|user|compan|account|repo|name|team|domain)|(?:change|replace)[-_]?me)/i.test(url);
