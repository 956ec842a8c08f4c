FROM node:24-slim
WORKDIR /app

# The tarball is there only if the package was installed from one.
COPY package.json package-lock.json *.tgz ./
RUN npm ci --omit=dev --ignore-scripts --cache .npm && rm -r .npm

COPY mcp.yml schema.graphql ./
COPY operations operations/
# COPY keeps the files' modes, which may shut out all but their owner, root.
RUN chmod -R a+rX mcp.yml schema.graphql operations

# The image's user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
ENV NODE_ENV=production LISTEN_HOST=0.0.0.0 PORT=3000
EXPOSE 3000
# With no shell or npm in between, the server gets the signal to stop.
CMD ["node", "node_modules/graphql-codegen-mcp/dist/cli/index.js", "start"]
