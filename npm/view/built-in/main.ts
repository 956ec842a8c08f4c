import { App } from '@modelcontextprotocol/ext-apps';

const app = new App({ name: 'graphql-codegen-mcp', version: '1' });
app.ontoolresult = ({ structuredContent }) => document.body.replaceChildren(JSON.stringify(structuredContent, null, 2));
void app.connect();
