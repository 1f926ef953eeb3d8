import { deleteNamespaces, deleteWorkloads, saveNamespaces } from './scenario.ts';

export const mochaHooks = {
  async afterEach(this: Mocha.Context) {
    if (this.currentTest?.state === 'failed') await saveNamespaces();
    await deleteWorkloads();
  },
  afterAll: deleteNamespaces,
};
