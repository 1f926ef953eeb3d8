/** The built-in plugins that are off until asked for. This file imports nothing, since every command's help reads it. */
export const OPTIONAL_NAMES = ['pytorchjob', 'tfjob', 'xgboostjob', 'paddlejob', 'jaxjob'] as const;
