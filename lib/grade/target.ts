import { Problem } from "../errors";

export interface Target {
  /** Lower-case and in ASCII, with its port unless that is the scheme's own. */
  host: string;
  /** Absent when none was typed. */
  scheme?: "http" | "https";
  /** The path and query, without a closing slash: empty for a bare origin. */
  path: string;
}

const MAX_LENGTH = 2048;
const SCHEME = /^([a-z][a-z0-9+.-]*):(?:\/\/|(?!\d+(?:[/?#]|$)))/i;
const HOSTNAME = /^(?:\[[0-9a-f:.]+\]|[a-z0-9_-]+(?:\.[a-z0-9_-]+)*)$/;

/** Reads an API's address as people type it. */
export function parseTarget(typed: string): Target {
  const text = typed.trim();
  if (text === "") throw new Problem("bad-input", "Give the address of an API, such as api.example.com.");
  if (text.length > MAX_LENGTH) throw new Problem("bad-input", `An address may be ${MAX_LENGTH} characters at most.`);

  const notAnAddress = () => new Problem("bad-input", "That is not an address; it should look like api.example.com.");
  const written = SCHEME.exec(text)?.[1]?.toLowerCase();
  const address = written ? text : `https://${text}`;
  if (!URL.canParse(address)) throw notAnAddress();
  const url = new URL(address);
  if (url.username || url.password || (!written && /^[^/?#]*@/.test(text))) {
    throw new Problem("refused-address", "An address may not contain a user name or password.");
  }
  if (written !== undefined && written !== "http" && written !== "https") {
    throw new Problem("refused-address", "An address must start with https:// or http://, or have no scheme.");
  }
  const hostname = url.hostname.replace(/\.$/, "");
  if (!HOSTNAME.test(hostname)) throw notAnAddress();

  return {
    host: url.port ? `${hostname}:${url.port}` : hostname,
    scheme: written,
    path: url.pathname.replace(/\/+$/, "") + url.search,
  };
}
