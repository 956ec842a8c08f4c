// `serve --url` against a server that this project did not write.
import { beforeAll, expect, test } from 'vitest';
import { startPostgraphile } from '../../scripts/support/postgraphile.js';
import { type Postgresql, startPostgresql } from '../../scripts/support/postgresql.js';
import { failure, toolNames } from '../server/clients.js';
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
