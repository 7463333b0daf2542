import { once } from "node:events";
import type { Server } from "node:http";
import { messageOf, Problem } from "@/lib/errors";
import type { Settings } from "../settings";

const NOT_OURS = "HOST is not an address of this machine";
const CAUSES: Record<string, string> = {
  EADDRINUSE: "the port is in use; set PORT to another",
  EACCES: "this user may not use the port; set PORT to one above 1023",
  EADDRNOTAVAIL: NOT_OURS,
  ENOTFOUND: NOT_OURS,
};

export async function listen(server: Server, { host, port }: Settings): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new Problem("unavailable", `Assay cannot listen on ${host}, port ${port}: ${cause}.`);
  }
}

/** Takes no new connection, and gives requests under way this long to end. */
export async function drain(server: Server, graceMs: number): Promise<void> {
  // A connection that falls idle only later is not closed by `close` itself.
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  await new Promise((resolve) => {
    server.close(resolve);
    // An upgraded connection, as in development, would keep `close` waiting for ever.
    setTimeout(resolve, graceMs).unref();
  });
  clearInterval(idle);
  server.closeAllConnections();
}
