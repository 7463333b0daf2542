import { finished } from "node:stream/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { isProblem, messageOf, Problem } from "@/lib/errors";
import { localLab } from "../mcp/local-lab";
import { verifyPinnedSpecLocally } from "../mcp/local-suite";
import { mcpServer } from "../mcp/server";
import type { Offered } from "../mcp/tools";
import { requestFor } from "../rest/input";
import type { Tool } from "../services/agent/lab";
import { keylessTools } from "../services/agent/tools";
import { checkedInput } from "../services/input-faults";
import { endpointOf } from "../services/public-api";
import { callServer } from "./remote";

/** With a server and a key: the account's tools, by way of its REST API. */
async function forwardedTools(local: Offered[]): Promise<Offered[]> {
  const { endpoints } = await import("../services/endpoints");
  return endpoints()
    .filter(({ tool }) => !local.some(({ endpoint }) => endpoint.tool === tool))
    .map((endpoint) => ({
      endpoint,
      run(input) {
        const { path, body } = requestFor(endpoint, input);
        return callServer(endpoint.method, path, body);
      },
    }));
}

/** A scorecard or receipt that this process did not make may be one of the server's, such as a monitor's. */
function withServer(offered: Offered): Offered {
  return {
    ...offered,
    run: (input) =>
      offered.run(input).catch((error) => {
        if (!process.env.ASSAY_URL || !isProblem(error) || error.code !== "not-found") throw error;
        const { path, body } = requestFor(offered.endpoint, input);
        return callServer(offered.endpoint.method, path, body);
      }),
  };
}

const GRACE_MS = 1000;

export async function mcp(): Promise<number> {
  const lab = localLab();
  const writing: Promise<unknown>[] = [];
  async function run(tool: Tool, input: unknown) {
    const running = tool.run(checkedInput(tool.input, input), lab);
    if (tool.effect !== "reads") writing.push(running);
    return running;
  }
  const local = [...keylessTools(true), verifyPinnedSpecLocally].map((tool: Tool) =>
    withServer({ endpoint: endpointOf(tool), run: (input) => run(tool, input) }),
  );
  const offered = [...local, ...(await forwardedTools(local))];
  const explain = (error: unknown) =>
    isProblem(error) ? error : new Problem("unavailable", `Assay itself failed: ${messageOf(error)}`);
  serveStdio(() => mcpServer(offered, explain));
  await finished(process.stdin, { writable: false }).catch(() => {});
  // The host has gone. What writes may finish and clean up; a slow read must not keep the process alive.
  await Promise.allSettled(writing);
  setTimeout(() => process.exit(), GRACE_MS).unref();
  return 0;
}
