import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { SUPERUSER } from "./cluster-folder";
import { PORT, SOCKET_NAME } from "./postmaster";

/** The limit of macOS. Linux allows 107. */
const MAX_SOCKET_PATH_BYTES = 103;

export type SocketAddress = { urlOf(database: string): string; release(): void };

/** How clients reach the socket in a cluster's folder: directly, or by a short private link where they cannot. */
export function socketAddress(folder: string): SocketAddress {
  // psql and pg_dump read a comma as a list of hosts.
  const direct = Buffer.byteLength(join(folder, SOCKET_NAME)) <= MAX_SOCKET_PATH_BYTES && !folder.includes(",");
  const linkFolder = direct ? undefined : mkdtempSync("/tmp/assay-socket-");
  const host = linkFolder ? join(linkFolder, "postgres") : folder;
  if (linkFolder) symlinkSync(folder, host);
  return {
    urlOf: (database) =>
      `postgresql://${SUPERUSER}@localhost:${PORT}/${database}?host=${encodeURIComponent(host)}&sslmode=disable`,
    release: () => linkFolder && rmSync(linkFolder, { recursive: true, force: true }),
  };
}
