import { buffer } from "node:stream/consumers";
import { parseTarget } from "@/lib/grade/target";
import type { DocumentSource } from "@/server/core/openapi/fetch";

export const isUrl = (argument: string): boolean => /^https?:\/\//i.test(argument);

export const readStandardInput = (): Promise<Buffer> => buffer(process.stdin);

/** A file, a URL, or `-` for standard input. */
export async function documentSource(argument: string): Promise<DocumentSource> {
  if (argument === "-") return { name: "standard input", bytes: await readStandardInput() };
  return isUrl(argument) ? { url: argument } : { path: argument };
}

/** The private origins that a command may reach: those that its user named, and no others that a document points at. */
export function namedOrigins(...addresses: (string | undefined)[]): string[] {
  return addresses.flatMap((address) => {
    if (address === undefined || !isUrl(address) || !URL.canParse(address)) return [];
    const { hostname, port, protocol } = new URL(address);
    return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  });
}

/** An address with no scheme names both of its host's usual ports. */
export function originsOf(typed: string): string[] {
  const { host, scheme } = parseTarget(typed);
  return (scheme ? [scheme] : ["https", "http"]).map((each) => `${each}://${host}`);
}
