// A tracker to try the example with. It keeps its runs in memory: `node tracker.ts 8080`.
import { createServer, type Server } from 'node:http';
import { text } from 'node:stream/consumers';

export function createTracker(runs = new Map<string, object>()): Server {
  // A registration that timed out may arrive after its run was deleted, and must not bring it back.
  const deleted = new Set<string>();
  function answer(method: string | undefined, id: string, body: string): [code: number, body?: object] {
    if (id === '') return [200, Object.fromEntries(runs)];
    if (method === 'DELETE') deleted.add(id);
    if (method === 'PUT' && deleted.has(id)) return [410];
    if (method !== 'PUT' && !runs.has(id)) return [404];
    if (method === 'DELETE') runs.delete(id);
    else if (method !== 'GET') runs.set(id, { ...runs.get(id), ...(JSON.parse(body) as object) });
    return [200, runs.get(id)];
  }
  return createServer((request, response) => {
    void text(request)
      .then((body) => answer(request.method, request.url?.split('/')[2] ?? '', body))
      .catch((): [number, object?] => [400])
      .then(([code, body = {}]) => response.writeHead(code).end(JSON.stringify(body)));
  });
}

if (import.meta.main) createTracker().listen(Number(process.argv[2]));
