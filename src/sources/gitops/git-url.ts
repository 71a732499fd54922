/** One spelling for the HTTPS and SSH addresses of a Git repository. */
export const normaliseGitUrl = (url: string | undefined): string | undefined =>
  url
    ?.replace(/^\w+:\/\/|\.git\/?$|\/$/g, '')
    .replace(/^[^/@]*@/, '')
    .replace(/:(?:\d+\/)?/, '/')
    .toLowerCase();
