import { Evidence } from "../evidence";
import { withLazySend } from "../lazy-send";
import { type DocumentSource, fetchDocument } from "./fetch";
import type { Contract } from "./model";
import { readContract } from "./read";

/** Fetches and reads a contract, for work that needs no receipt. */
export async function loadContract(
  source: DocumentSource,
  { allow, offline }: { allow: string[]; offline?: boolean },
): Promise<Contract> {
  const evidence = new Evidence();
  const root = await withLazySend({ allow, evidence }, (send) =>
    fetchDocument(source, { id: "document", send, evidence, offline }),
  );
  return readContract(evidence, root);
}
