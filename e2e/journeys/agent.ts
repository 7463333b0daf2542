import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OlderHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect } from "@playwright/test";
import { COMMAND } from "@/scripts/root.mjs";

const INFO = { name: "test", version: "1" };

/** The official clients. Each checks an answer against its tool's output schema, once it has listed the tools. */
export const CLIENTS = [
  {
    era: "2026",
    client: () => new Client(INFO, { versionNegotiation: { mode: "auto" } }),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
  },
  { era: "2025", client: () => new OlderClient(INFO), Http: OlderHttp, Stdio: OlderStdio },
];

export async function assay(args: string[], env = {}) {
  const { stdout } = await promisify(execFile)(process.execPath, [COMMAND, ...args], {
    env: { PATH: process.env.PATH, ...env },
  });
  return stdout.trim();
}

/** A full key of a new workspace on the Pro plan. */
export async function newKey({ dataDir }) {
  const email = `${randomUUID()}@example.com`;
  const key = await assay(["admin", "key", email], { ASSAY_DATA_DIR: dataDir });
  await assay(["admin", "plan", email, "pro"], { ASSAY_DATA_DIR: dataDir });
  return key;
}

export async function connect(client, transport) {
  await client.connect(transport);
  const { tools } = await client.listTools();
  const called = new Set();
  const attempt = (name, input = {}) => {
    called.add(name);
    return client.callTool({ name, arguments: input });
  };
  return {
    client,
    tools,
    uncalled: () => tools.map(({ name }) => name).filter((name) => !called.has(name)),
    async call(name, input) {
      const { isError, content, structuredContent } = await attempt(name, input);
      expect(isError, `${name}: ${content[0].text}`).toBeFalsy();
      expect(content[0].text.length / 3, `the tokens of ${name}`).toBeLessThan(
        input?.detail === "full" ? Number.POSITIVE_INFINITY : 2000,
      );
      return structuredContent;
    },
    async refusal(name, input) {
      const { isError, content } = await attempt(name, input);
      expect(isError, name).toBe(true);
      return content[0].text;
    },
  };
}

export const overHttp = ({ client, Http }, url, key?) =>
  connect(
    client(),
    new Http(new URL("/api/mcp", url), { requestInit: { headers: key ? { authorization: `Bearer ${key}` } : {} } }),
  );

export const overStdio = ({ client, Stdio }, env = {}) =>
  connect(client(), new Stdio({ command: process.execPath, args: [COMMAND, "mcp"], env }));
