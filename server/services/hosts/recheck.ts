import pLimit from "p-limit";
import type { Runtime } from "../../runtime/runtime";
import { type Look, lookForProof } from "./proof";
import type { HostRow } from "./rows";

const HOUR = 3_600_000;
/** How long a proof may be missing before it lapses: a deploy can drop a file, and an outage can last. */
const TOLERANCE = { absent: 24 * HOUR, unknown: 7 * 24 * HOUR };
const RECHECK = { sound: 6 * HOUR, missing: HOUR };
const AT_ONCE = 16;

function standingAfter(row: HostRow, looks: Record<"dns" | "file", Look>, now: Date): Partial<HostRow> {
  const { dns, file } = looks;
  if (dns.state === "found" || file.state === "found") {
    const proved_by = dns.state === "found" ? "dns" : "file";
    return { proved_by, proved_at: row.proved_at ?? now, missing_since: null, failure: null };
  }
  const failure = `${dns.cause} ${file.cause}`.trim();
  if (!row.proved_by) return { failure };
  const since = row.missing_since ?? now;
  const hasLapsed = now.getTime() - since.getTime() >= TOLERANCE[(row.proved_by === "dns" ? dns : file).state];
  return hasLapsed
    ? { failure, proved_by: null, proved_at: null, missing_since: null }
    : { failure, missing_since: since };
}

/** Looks for a host's proof and records what that means. Undefined when the host was removed meanwhile. */
export async function checkHost({ db, transport, now }: Runtime, row: HostRow): Promise<HostRow | undefined> {
  const looks = await lookForProof(transport, row.host, row.token);
  return db
    .updateTable("hosts")
    .set({ ...standingAfter(row, looks, now()), checked_at: now() })
    .where("id", "=", row.id)
    .returningAll()
    .executeTakeFirst();
}

/** Claims the proofs that are due in one statement, so that no two processes look at the same one. */
export async function recheckHosts(runtime: Runtime): Promise<void> {
  const now = runtime.now();
  const checkedBefore = (age: number) => new Date(now.getTime() - age);
  const due = await runtime.db
    .updateTable("hosts")
    .set({ checked_at: now })
    .where("proved_at", "is not", null)
    .where("checked_at", "<=", checkedBefore(RECHECK.missing))
    .where((row) =>
      row.or([row("missing_since", "is not", null), row("checked_at", "<=", checkedBefore(RECHECK.sound))]),
    )
    .returningAll()
    .execute();
  await pLimit(AT_ONCE).map(due, (row) => checkHost(runtime, row));
}
