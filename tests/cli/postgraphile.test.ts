// `serve --url` and generated tools, against a server that this project did not write.
import { printSchema } from 'graphql';
import { introspect } from 'graphql-codegen-mcp/explore';
import { beforeAll, describe, expect, test } from 'vitest';
import { startPostgraphile } from '../../scripts/support/postgraphile.js';
import { type Postgresql, startPostgresql } from '../../scripts/support/postgresql.js';
import { connect, failure, MODERN, toolNames } from '../server/clients.js';
import { startServer } from '../server/servers.js';
import { generate } from '../support/codegen.js';
import { serveOnStdio } from './command.js';

/** A first run installs both, and Node 24. */
const INSTALL_TIMEOUT_MS = 600_000;

let database: Postgresql;
let url: string;

beforeAll(async () => {
  database = await startPostgresql();
  database.sql(`
    create table authors (id serial primary key, name text not null);
    create table books (id serial primary key, title text not null, author_id int references authors);
    create index on books (author_id);
    insert into authors (name) values ('Austen'), ('Gogol');
    insert into books (title, author_id) values ('Emma', 1), ('Persuasion', 1), ('Нос', 2);`);
  return database.stop;
}, INSTALL_TIMEOUT_MS);

beforeAll(async () => {
  const api = await startPostgraphile(database.url);
  url = api.url;
  return api.stop;
}, INSTALL_TIMEOUT_MS);

test('lists, projects and pages', async () => {
  const client = await serveOnStdio(['--url', url]);
  const call = async (name: string, args: Record<string, unknown>) => {
    const { structuredContent, content } = await client.callTool({ name, arguments: args });
    return structuredContent ?? content;
  };
  expect(await toolNames(client)).toEqual(expect.arrayContaining(['AllAuthors', 'AllBooks', 'BookByRowId']));

  expect(await call('BookByRowId', { rowId: 1 })).toMatchObject({
    bookByRowId: { rowId: 1, title: 'Emma', authorId: 1 },
  });
  expect(await call('BookByRowId', { rowId: 3, fields: ['title', 'authorByAuthorId.name'] })).toEqual({
    bookByRowId: { title: 'Нос', authorByAuthorId: { name: 'Gogol' } },
  });

  const first = await call('AllBooks', { first: 2 });
  const pageInfo = { hasNextPage: true, endCursor: expect.any(String) };
  expect(first).toMatchObject({ allBooks: { nodes: [{ title: 'Emma' }, { title: 'Persuasion' }], pageInfo } });
  const after = (first as { allBooks: { pageInfo: { endCursor: string } } }).allBooks.pageInfo.endCursor;
  expect(await call('AllBooks', { first: 2, after, fields: ['nodes[].title', 'pageInfo.hasNextPage'] })).toEqual({
    allBooks: { nodes: [{ title: 'Нос' }], pageInfo: { hasNextPage: false } },
  });
});

test('denies a mutation until it is allowed, and then the row is there', async () => {
  const create = {
    name: 'CreateAuthor',
    arguments: { input: { author: { name: 'Woolf' } }, fields: ['author.rowId'] },
  };
  const storedId = () => database.sql("select id from authors where name = 'Woolf'");

  const denying = await serveOnStdio(['--url', url]);
  expect(await toolNames(denying)).not.toContain('CreateAuthor');
  expect(await denying.callTool(create)).toMatchObject(failure('does not allow'));
  expect(storedId()).toBe('');

  const allowing = await serveOnStdio(['--url', url, '--allow-mutation', 'CreateAuthor']);
  expect((await allowing.callTool(create)).structuredContent).toEqual({ createAuthor: { author: { rowId: 3 } } });
  expect(storedId()).toBe('3');
  expect(await allowing.callTool({ name: 'AuthorByRowId', arguments: { rowId: 3 } })).toMatchObject({
    structuredContent: { authorByRowId: { name: 'Woolf' } },
  });

  const remove = { name: 'DeleteAuthorByRowId', arguments: { input: { rowId: 3 } } };
  expect(await allowing.callTool(remove)).toMatchObject(failure('does not allow'));
  expect(storedId()).toBe('3');
});

describe('under row-level security', () => {
  let endpoint: string;

  beforeAll(async () => {
    database.sql(`
      create role ann login;
      create table tickets (id int primary key, assignee name not null, status text not null default 'open');
      insert into tickets (id, assignee) values (1, 'ann'), (2, 'bob'), (3, 'ann');
      grant select, update on tickets to ann;
      alter table tickets enable row level security;
      create policy own on tickets using (assignee = current_user);`);
    const api = await startPostgraphile(database.url.replace('postgres@', 'ann@'));
    endpoint = api.url;
    return api.stop;
  }, INSTALL_TIMEOUT_MS);

  /** Gives a function that closes a ticket through a real client, and tells what the model and the audit got. */
  async function serveTickets(config: Record<string, unknown> = {}) {
    const { tools } = await generate({
      schema: printSchema(await introspect(endpoint)),
      operations: `mutation closeTicket($id: Int!) {
        updateTicketByRowId(input: { rowId: $id, ticketPatch: { status: "closed" } }) { ticket { rowId status } }
      }`,
      config,
    });
    const { url, records } = await startServer({ tools, endpoint, mutations: 'allow' });
    const client = await connect(MODERN, url);
    // From now on, the client holds each result to its output schema.
    await client.listTools();
    return async (id: number) => {
      const result = await client.callTool({ name: 'CloseTicket', arguments: { id } });
      return { result, audit: records.at(-1), stored: database.sql(`select status from tickets where id = ${id}`) };
    };
  }

  test("a write to one's own row is applied, and one to a hidden row is unconfirmed", async () => {
    const close = await serveTickets();

    const own = await close(1);
    expect(own).toMatchObject({ audit: { outcome: 'ok', write: 'applied' }, stored: 'closed' });
    expect(own.result.structuredContent).toEqual({ updateTicketByRowId: { ticket: { rowId: 1, status: 'closed' } } });

    const hidden = await close(2);
    expect(hidden).toMatchObject({ audit: { write: 'unknown' }, stored: 'open' });
    expect(hidden.result.isError).toBeFalsy();
    expect(hidden.result.structuredContent).toEqual({
      updateTicketByRowId: { ticket: null },
      __note: expect.stringContaining('updateTicketByRowId'),
    });
  });

  test('`appliedWhen` makes the write to the hidden row a refusal', async () => {
    const close = await serveTickets({ tools: { closeTicket: { appliedWhen: 'updateTicketByRowId.ticket' } } });
    expect(await close(2)).toMatchObject({
      result: failure('updateTicketByRowId.ticket'),
      audit: { write: 'refused' },
      stored: 'open',
    });
    expect(await close(3)).toMatchObject({ audit: { outcome: 'ok', write: 'applied' }, stored: 'closed' });
  });
});
