// The least that a server on the official SDK can do: one tool, which does no work.
const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");
const { z } = require("zod");

const server = new McpServer({ name: "peer", version: "1" });
server.registerTool("lua", { inputSchema: { code: z.string() } }, () => ({
  content: [{ type: "text", text: "ok: 2" }],
}));
server.connect(new StdioServerTransport());
