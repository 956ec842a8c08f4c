const tools = [...document.querySelectorAll('.tool')];
const filter = document.querySelector('input');

// Strings become text nodes, so nothing from a schema is read as HTML.
function element(tag, ...children) {
  const created = document.createElement(tag);
  created.append(...children);
  return created;
}

function typeOf(schema) {
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (schema.$ref) return schema.$ref.split('/').pop();
  if (alternatives) return [...new Set(alternatives.map(typeOf))].join(' | ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  const spell = (type) => (type === 'array' && schema.items ? `[${typeOf(schema.items)}]` : type);
  return [schema.type ?? 'any'].flat().map(spell).join(' | ');
}

function argumentTable({ properties = {}, required = [] }, namedTypes) {
  const rows = Object.entries(properties).map(([name, schema]) => {
    const label = [element('code', name), required.includes(name) ? element('small', ' required') : ''];
    const cells = [label, [element('code', namedTypes.get(name) ?? typeOf(schema))], [schema.description ?? '']];
    return element('tr', ...cells.map((cell) => element('td', ...cell)));
  });
  if (rows.length === 0) return element('p', 'No arguments.');
  const head = element('tr', ...['Argument', 'Type', 'Description'].map((title) => element('th', title)));
  return element('table', head, ...rows);
}

function showListing({ target: tool }) {
  const listed = JSON.parse(tool.querySelector('script').textContent);
  const namedTypes = new Map(Object.entries(JSON.parse(tool.dataset.types)));
  tool.append(argumentTable(listed.inputSchema, namedTypes), element('pre', JSON.stringify(listed, null, 2)));
}

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  for (const tool of tools) {
    const text = `${tool.querySelector('.name').textContent} ${tool.querySelector('.description').textContent}`;
    tool.hidden = !text.toLowerCase().includes(wanted);
  }
  const shown = tools.filter((tool) => !tool.hidden).length;
  document.querySelector('[role=status]').textContent = `${shown} of ${tools.length} tools, largest first.`;
}

function reveal(hash) {
  const tool = tools.find(({ id }) => `#${id}` === hash);
  if (!tool) return;
  if (tool.hidden) {
    filter.value = '';
    applyFilter();
  }
  tool.open = true;
}

for (const tool of tools) tool.addEventListener('toggle', showListing, { once: true });
filter.addEventListener('input', applyFilter);
document.addEventListener('click', ({ target }) => reveal(target.closest('a')?.hash));
reveal(location.hash);
