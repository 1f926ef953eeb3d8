import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** One operator's way to the proxy. A crashed one spends seconds on its Events, and the next need not wait for that. */
export interface Cable {
  url: string;
  /** Nothing passes after this. The port stays taken, so that the operator cannot reach whoever would get it next. */
  cut(): void;
  remove(): void;
}

export async function layCable(target: string): Promise<Cable> {
  const { hostname: host, port } = new URL(target);
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer({ noDelay: true }, (socket) => {
    if (isCut) return void socket.destroy();
    sockets.add(socket);
    pipeline(socket, connect({ host, port: Number(port), noDelay: true }), socket, () =>
      sockets.delete(socket),
    );
  });
  await once(server.listen(0, host), 'listening');
  const cut = (): void => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `https://${host}:${(server.address() as AddressInfo).port}`,
    cut,
    remove() {
      cut();
      server.close();
    },
  };
}
