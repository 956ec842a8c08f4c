const tools = [...document.querySelectorAll('.tool')];

for (const tool of tools) {
  const showListing = () => {
    const listing = document.createElement('pre');
    listing.textContent = JSON.stringify(JSON.parse(tool.querySelector('script').textContent), null, 2);
    tool.append(listing);
  };
  tool.addEventListener('toggle', showListing, { once: true });
}

document.querySelector('input').addEventListener('input', ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const tool of tools) {
    const text = `${tool.querySelector('.name').textContent} ${tool.querySelector('p').textContent}`;
    tool.hidden = !text.toLowerCase().includes(wanted);
  }
  const shown = tools.filter((tool) => !tool.hidden).length;
  document.querySelector('[role=status]').textContent = `${shown} of ${tools.length} tools, largest first.`;
});
