import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import type { DocumentSource } from "../openapi/fetch";
import type { Contract } from "../openapi/model";
import { readContract } from "../openapi/read";

/** The id of the exchange that holds a document which the caller supplied. */
export const SUPPLIED = "document";

export function nameOf(source: DocumentSource): string {
  if ("url" in source) return source.url;
  return "path" in source ? source.path : source.name;
}

export function suppliedContract(evidence: Evidence): { contract: Contract; exchange: Exchange } {
  const exchange = evidence.get(SUPPLIED);
  if (!exchange) throw new Error("The evidence lacks the supplied document.");
  return { contract: readContract(evidence, exchange), exchange };
}
