import { lookup } from "node:dns/promises";
import { type Address, type AddressKind, addressKind, nameOf, parseAddress, portOf } from "./address";
import { type AllowList, parseAllowList } from "./allow-list";
import { errorCode, Failure } from "./failure";
import type { Standing, TransportOptions } from "./types";

/** Where a connection may go. Sockets are opened to these addresses, so no second look-up can change them. */
export interface Route {
  addresses: string[];
  port: number;
  isPrivate: boolean;
}

const isLocalhost = (name: string) => name === "localhost" || name.endsWith(".localhost");

async function systemResolver(hostname: string): Promise<string[]> {
  // Both families, whatever the hosts file says: a local server often listens on only one.
  if (isLocalhost(hostname.replace(/\.$/, ""))) return ["127.0.0.1", "::1"];
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

const refusal = (subject: string) => new Failure("refused", `${subject}, which Assay does not probe.`);

const ofKind = (name: string, kind: AddressKind) =>
  refusal(`${name} is ${kind === "unspecified" ? "an" : "a"} ${kind} address`);

/** What can be refused from the URL alone. */
export function checkUrl(url: URL): void {
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new Failure("refused", `Assay fetches only http and https addresses, not ${url.protocol} ones.`);
  }
  if (url.username || url.password) {
    throw new Failure(
      "refused",
      `The address of ${url.host} holds a user name or password, which Assay does not send.`,
    );
  }
}

/** Decides which addresses an origin may be reached at. */
export class Guard {
  readonly #allowed: AllowList;
  readonly #bundled: Map<string, number>;
  readonly #resolve: (hostname: string) => Promise<string[]>;

  constructor({ allow = [], bundled = {}, resolve = systemResolver }: TransportOptions) {
    this.#allowed = parseAllowList(allow);
    this.#bundled = new Map(Object.entries(bundled));
    this.#resolve = resolve;
  }

  get allowsPrivateHosts(): boolean {
    return !this.#allowed.isEmpty;
  }

  isBundled(url: URL): boolean {
    return this.#bundled.has(nameOf(url));
  }

  async route(url: URL): Promise<Route> {
    const name = nameOf(url);
    const bundledPort = this.#bundled.get(name);
    if (bundledPort !== undefined) {
      if (url.protocol !== "http:" || url.port)
        throw new Failure("refused", `${name} is served only at http://${name}.`);
      return { addresses: ["127.0.0.1"], port: bundledPort, isPrivate: true };
    }

    const port = portOf(url);
    const literal = parseAddress(name);
    const isNamed = this.#allowed.hasName(name, port);
    if (name === "metadata.google.internal" && !isNamed) throw ofKind(name, "cloud metadata");

    const found = literal ? [literal] : await this.#lookUp(url.hostname);
    const inner = found.filter((address) => addressKind(address) !== "public");
    const opened = inner.filter((address) => isNamed || this.#allowed.hasAddress(address, port));
    if (inner.length > 0 && opened.length === 0) {
      if (literal) throw ofKind(name, addressKind(literal));
      throw isLocalhost(name) ? ofKind(name, "loopback") : refusal(`${name} resolves to a private or reserved address`);
    }

    const addresses = found
      .filter((address) => !inner.includes(address) || opened.includes(address))
      // IPv4 first, because a broken IPv6 route is common and costs a wait.
      .sort((a, b) => Number(a.kind() === "ipv6") - Number(b.kind() === "ipv6"));
    return { addresses: addresses.map(String), port, isPrivate: inner.length > 0 };
  }

  async check(url: URL): Promise<Standing> {
    const port = portOf(url);
    const isNamed = this.#allowed.hasName(nameOf(url), port);
    try {
      checkUrl(url);
      const addresses = (await this.route(url)).addresses.flatMap((address) => parseAddress(address) ?? []);
      return { isAllowed: isNamed || addresses.every((address) => this.#allowed.hasAddress(address, port)) };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return error.code === "refused" ? { refusal: error.message, isAllowed: false } : { isAllowed: isNamed };
    }
  }

  async #lookUp(hostname: string): Promise<Address[]> {
    const answers = await this.#resolve(hostname).catch((error: unknown) => {
      if (errorCode(error) !== "EAI_AGAIN") return [];
      throw new Failure("unreachable", `${hostname} could not be looked up, because DNS did not answer.`);
    });
    const addresses = answers.flatMap((answer) => parseAddress(answer) ?? []);
    if (addresses.length === 0) throw new Failure("unreachable", `${hostname} could not be found in DNS.`);
    return addresses;
  }
}
