// Serves the page that shows views. The page is an MCP client like any other, so nothing here can call a tool.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '../../runtime/errors/index.js';
import { devPage } from '../../view/html/index.js';

/** Gives the page's origin. Each load of the page calls `prepare`, which gives the MCP endpoint. */
export async function servePage(prepare: () => Promise<string | undefined>): Promise<string> {
  const server = createServer(async ({ url, headers }, response) => {
    // Another site must not frame the page's buttons.
    const send = (status: number, type: string, body: string): unknown =>
      response.writeHead(status, { 'content-type': type, 'x-frame-options': 'DENY' }).end(body);
    if (`http://${headers.host}` !== origin) return send(403, 'text/plain', `Open ${origin}/`);
    if (url === '/') return send(200, 'text/html', await devPage());
    if (url !== '/server') return send(404, 'text/plain', 'Not found.');
    const answer = await prepare().then(
      (endpoint) => ({ url: endpoint }),
      (error) => ({ fault: messageOf(error) }),
    );
    return send(200, 'application/json', JSON.stringify(answer));
  });
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return origin;
}
