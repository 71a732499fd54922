const EXAMPLE_FOLDER = /(?:^|\/)(?:examples?|tests?)(?:\/|$)/;

/** Whether a folder holds a module's examples or tests, which say nothing of how its real callers use it. */
export const isExampleFolder = (folder: string): boolean => EXAMPLE_FOLDER.test(folder);
