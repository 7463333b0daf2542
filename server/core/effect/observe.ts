import type { EffectInput } from "@/lib/effect/result";
import { Evidence } from "../evidence";
import type { Transport } from "../transport/types";
import { FIXTURE_URL } from "./fixture";
import { adapterFor } from "./judge";
import { MAX_PAGE_BYTES, Scan } from "./scan";

const SCAN_DEADLINE_MS = 60_000;
const PAGE_DEADLINE_MS = 15_000;

/** Sends GET alone. Redirects are left to the scan, which knows the connection's scope. */
export async function observeEffect(
  input: EffectInput,
  transport: Transport,
  secretHeaders: Record<string, string>,
): Promise<Evidence> {
  const evidence = new Evidence();
  const adapter = adapterFor(input);
  const send = transport.open({
    evidence,
    credentials: { origins: [adapter.first(null).origin], headers: secretHeaders },
    signal: AbortSignal.timeout(SCAN_DEADLINE_MS),
  });
  // A cache on the way could answer with the list as it was before the write.
  const headers = { ...adapter.headers, "cache-control": "no-cache" };
  for (const request of new Scan(input, adapter, evidence).steps())
    await send({ ...request, headers, maxBytes: MAX_PAGE_BYTES, timeoutMs: PAGE_DEADLINE_MS, mayFollow: () => false });
  return evidence;
}

export function observeFixture(input: EffectInput, issues: object[]): Evidence {
  const evidence = new Evidence();
  for (const { id } of new Scan(input, adapterFor(input), evidence).steps())
    evidence.addLocal(id, FIXTURE_URL, Buffer.from(JSON.stringify(issues)));
  return evidence;
}
