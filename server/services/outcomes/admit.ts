import { Problem } from "@/lib/errors";
import type { Call } from "../../core/outcome/plan";
import { nameOf } from "../../core/transport/address";
import type { Runtime } from "../../runtime/runtime";
import { needsDns } from "../monitors/reach";
import { spend } from "../rate-limits";

/**
 * Refuses an address that is private as it is written, and counts each call against its host. A name is left to the
 * guard when it connects, so that no look-up comes before the deadline starts.
 */
export async function admit({ db, transport, settings }: Runtime, calls: Call[]): Promise<void> {
  for (const { url } of calls.filter(({ url }) => !needsDns(url))) {
    const { refusal } = await transport.check(new URL(url));
    if (refusal) throw new Problem("refused-address", refusal);
  }
  const perMinute = settings.hostRequestsPerMinute;
  await Promise.all(
    calls.map(({ url }) => {
      const host = nameOf(new URL(url));
      return spend(db, {
        key: `outcome:${host}`,
        perMinute,
        refusal: `Outcomes have called ${host} ${perMinute} times in a minute`,
      });
    }),
  );
}
