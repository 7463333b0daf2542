import type { Contract, Operation } from "../model";
import { type Both, each, type Pairing, pairUp } from "./pairing";
import { PATH_VARIABLE } from "./parameters";

const HOST = /^(?:[^/]*:)?\/\/[^/]*/;

const templateOf = ({ path }: Operation) => path.replace(PATH_VARIABLE, "{}");

const addressOn = (server: string, operation: Operation) => server.replace(/\/$/, "") + templateOf(operation);

/** Operations are the same when they are called the same way, even if a prefix moved between server and path. */
export const matchOperations = (contracts: Both<Contract>): Pairing<Operation> =>
  pairUp(
    each(contracts, ({ operations }) => operations),
    (operation) => `${operation.method} ${addressOn(operation.servers[0] ?? "", operation).replace(HOST, "")}`,
    (operation) => operation.label,
    (operation) => `${operation.method} ${templateOf(operation)}`,
  );

/** An address that leaves out its scheme or its host fits any. */
function fits(partial: string, address: string): boolean {
  if (partial.startsWith("//")) return partial === address.replace(/^[^/]*:/, "");
  return partial === address || partial === address.replace(HOST, "");
}

/** The old servers on which an operation is no longer offered. */
export function serversLost([before, after]: Both<Operation>): string[] {
  const addresses = after.servers.map((server) => addressOn(server, after));
  return before.servers.filter((server) => {
    const old = addressOn(server, before);
    // "/" is what a document that names no server gets.
    return server !== "/" && !addresses.some((address) => fits(old, address) || fits(address, old));
  });
}
