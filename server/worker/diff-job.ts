import { gunzipSync } from "node:zlib";
import { type ContractDiff, sectionsOf } from "@/lib/diff";
import type { Exchange } from "@/lib/receipt/format";
import { Evidence } from "../core/evidence";
import { diffContracts } from "../core/openapi/diff/diff";
import { readContract } from "../core/openapi/read";
import type { StoredContract } from "../services/grade/stored-contract";

/** Of each level. The counts still cover them all. */
const MAX_LISTED = 300;

function contractOf({ exchanges, bodies }: StoredContract) {
  const evidence = new Evidence(exchanges, new Map(bodies.map(({ digest, content }) => [digest, gunzipSync(content)])));
  return readContract(evidence, exchanges[0] as Exchange);
}

export async function diffJob(
  order: Record<"from" | "to", StoredContract>,
  _onStep: (step: never) => void,
): Promise<ContractDiff> {
  const diff = diffContracts(contractOf(order.from), contractOf(order.to));
  const changes = sectionsOf(diff).flatMap((section) => section.changes.slice(0, MAX_LISTED));
  return { counts: diff.counts, changes, unresolved: diff.unresolved.slice(0, MAX_LISTED) };
}
