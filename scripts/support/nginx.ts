// Starts nginx on loopback as a load balancer, with its files in a folder of its own.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDaemon } from './daemon.js';
import { answers, freePort } from './ports.js';
import { NGINX, withProgram } from './programs.js';

export interface Nginx {
  origin: string;
  /** For each request so far, the `host:port` of the upstream that was tried last. */
  upstreamsUsed(): string[];
  stop(): Promise<void>;
}

/** `upstreams` are `host:port`. `keepAlive` reuses connections to them, and `bySession` keeps a session on one. */
export async function startNginx(upstreams: string[], { keepAlive = true, bySession = false } = {}): Promise<Nginx> {
  const env = withProgram(NGINX);
  const folder = mkdtempSync(join(tmpdir(), 'graphql-codegen-mcp-nginx-'));
  const address = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(folder, 'nginx.conf'), configuration(address, upstreams, keepAlive, bySession));

  const origin = `http://${address}`;
  const stop = await startDaemon(['nginx', '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env }, () =>
    answers(`${origin}/nginx-ready`),
  );

  return {
    origin,
    upstreamsUsed: () => readFileSync(join(folder, 'access.log'), 'utf8').match(/\S+$/gm) ?? [],
    async stop() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** It leaves `proxy_next_upstream` alone: `non_idempotent` would hide a lost request, and send a mutation twice. */
function configuration(address: string, upstreams: string[], keepAlive: boolean, bySession: boolean): string {
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  // As root, nginx looks up a default group, and conda-forge's is not on Debian.
  const user = process.getuid?.() === 0 ? 'user root;' : '';
  return `
    ${user}
    daemon off;
    master_process off;
    pid nginx.pid;
    error_log stderr;
    events {}
    http {
      ${temporaryPaths.join(' ')}
      log_format upstreams '$upstream_addr';
      access_log access.log upstreams;
      upstream mcp {
        ${bySession ? 'hash $http_mcp_session_id consistent;' : ''}
        ${upstreams.map((upstream) => `server ${upstream};`).join(' ')}
        ${keepAlive ? 'keepalive 16;' : ''}
      }
      server {
        listen ${address};
        location = /nginx-ready { access_log off; return 204; }
        location / {
          proxy_pass http://mcp;
          proxy_http_version 1.1;
          proxy_buffering off;
          proxy_set_header Connection "${keepAlive ? '' : 'close'}";
          proxy_set_header Host $http_host;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
          proxy_set_header X-Forwarded-Proto $scheme;
        }
      }
    }`;
}
