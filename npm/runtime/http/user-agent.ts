/** Some APIs refuse a request that does not name its client. */
export const USER_AGENT = 'graphql-codegen-mcp';
