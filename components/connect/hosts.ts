import { shellQuote } from "@/lib/shell";

const KEY = "YOUR_API_KEY";

const json = (value: unknown) => JSON.stringify(value, null, 2);

export interface Host {
  name: string;
  where: string;
  /** With a place for an API key, or with none. */
  configuration(ownUrl: string, keyed: boolean): string;
}

const mcpUrl = (ownUrl: string) => `${ownUrl}/api/mcp`;
const headers = (keyed: boolean) => (keyed ? { Authorization: `Bearer ${KEY}` } : undefined);

export const HOSTS: Host[] = [
  {
    name: "Claude Code",
    where: "Run this in a terminal.",
    configuration: (url, keyed) =>
      `claude mcp add --transport http assay ${shellQuote(mcpUrl(url))}${keyed ? ` --header "Authorization: Bearer ${KEY}"` : ""}`,
  },
  {
    name: "Cursor",
    where: "Add this to ~/.cursor/mcp.json.",
    configuration: (url, keyed) => json({ mcpServers: { assay: { url: mcpUrl(url), headers: headers(keyed) } } }),
  },
  {
    name: "VS Code",
    where: "Add this to your user mcp.json, which the command “MCP: Open User Configuration” opens.",
    configuration: (url, keyed) =>
      json({ servers: { assay: { type: "http", url: mcpUrl(url), headers: headers(keyed) } } }),
  },
  {
    name: "Codex",
    where: "Add this to ~/.codex/config.toml. It reads the key from the environment variable that it names.",
    configuration: (url, keyed) =>
      `[mcp_servers.assay]\nurl = "${mcpUrl(url)}"${keyed ? '\nbearer_token_env_var = "ASSAY_API_KEY"' : ""}`,
  },
  {
    name: "Claude Desktop and stdio",
    where:
      "Add this to claude_desktop_config.json, or to any host that starts a local server. It needs the assay command, which `npm link` in a clone gives. Grades then run on your machine, so they can reach localhost and read files, and are not signed.",
    configuration: (url, keyed) =>
      json({
        mcpServers: {
          assay: { command: "assay", args: ["mcp"], env: keyed ? { ASSAY_URL: url, ASSAY_API_KEY: KEY } : undefined },
        },
      }),
  },
];
