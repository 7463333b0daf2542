import net from "node:net";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import { nameOf, parseAddress } from "./address";
import { errorCode } from "./failure";
import type { Route } from "./guard";

/** Node gives an address 250 ms before it abandons it for the next, which a distant host needs more than. */
const ATTEMPT_MS = 2000;
const HANDSHAKE_PROBE_MS = 1500;

/** Opens a socket to one of the route's addresses, with TLS for an https URL. */
export async function dial(
  url: URL,
  route: Route,
  signal: AbortSignal,
  extra?: ConnectionOptions,
): Promise<net.Socket> {
  const literal = parseAddress(url.hostname);
  const answers = route.addresses.map((address) => ({ address, family: net.isIP(address) }));
  const options: net.TcpNetConnectOpts = {
    host: literal?.toString() ?? nameOf(url),
    port: route.port,
    lookup: (_name, _options, done) => process.nextTick(done, null, answers),
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
  };
  const tls = url.protocol === "https:" ? await import("node:tls") : undefined;
  signal.throwIfAborted();
  const servername = literal ? undefined : options.host;
  const socket = tls
    ? tls.connect({ ...options, servername, ALPNProtocols: ["http/1.1"], ...extra })
    : net.connect(options);

  const abandon = () => socket.destroy(signal.reason);
  signal.addEventListener("abort", abandon);
  return new Promise<net.Socket>((resolve, reject) => {
    socket.on("error", reject).once(tls ? "secureConnect" : "connect", () => resolve(socket.setNoDelay(true)));
  }).finally(() => signal.removeEventListener("abort", abandon));
}

/** An ISO time; undefined for a socket with no TLS. */
export function certificateEndOf(socket: net.Socket): string | undefined {
  const end = Date.parse((socket as Partial<TLSSocket>).getPeerCertificate?.().valid_to ?? "");
  return Number.isNaN(end) ? undefined : new Date(end).toISOString();
}

/** Tries a handshake. Nothing is sent over it, so no certificate is checked and no roots are loaded. */
export async function speaksTls(url: URL, route: Route): Promise<boolean> {
  try {
    (await dial(url, route, AbortSignal.timeout(HANDSHAKE_PROBE_MS), { rejectUnauthorized: false, ca: [] })).destroy();
    return true;
  } catch (error) {
    // Only a TLS server turns a handshake down with an alert.
    return errorCode(error).includes("_ALERT_");
  }
}
