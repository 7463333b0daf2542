import { Problem } from "@/lib/errors";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget } from "@/lib/grade/target";
import type { Evidence } from "../evidence";
import { createTransport } from "../transport/transport";
import type { Transport } from "../transport/types";
import { ROOT_EXCHANGES } from "./site/surfaces";

/** A typed address with its scheme. */
export async function addressFor(typed: string, transport: Transport): Promise<string> {
  const { host, scheme, path } = parseTarget(typed);
  return `${scheme ?? (await transport.schemeFor(host))}://${host}${path}`;
}

/** Gives `work` a transport for one run, and the address to use. A sample's can reach that sample and nothing else that is private. */
export async function withTransportTo<Done>(
  typed: string,
  allow: string[] | undefined,
  work: (transport: Transport, target: string) => Promise<Done>,
): Promise<Done> {
  const { host } = parseTarget(typed);
  const sample = isSampleHost(host) ? await (await import("../samples/serve")).serveSample(host) : undefined;
  const transport = createTransport(sample ? { bundled: { [host]: sample.port } } : { allow });
  try {
    return await work(transport, sample ? `http://${host}` : typed);
  } finally {
    await transport.close();
    await sample?.close();
  }
}

/** A target that the guard turned down is bad input, not a host that did not answer. */
export function requireAdmitted(evidence: Evidence): void {
  const { failure, redirects } = evidence.get(ROOT_EXCHANGES.browser) ?? {};
  if (failure?.code === "refused" && !redirects?.length) throw new Problem("refused-address", failure.message);
}
