export { OfflinePlugins } from './offline-plugins.ts';
export { outlookOf } from './outlook.ts';
export type { Outlook } from './outlook.ts';
export { Preview } from './preview.ts';
