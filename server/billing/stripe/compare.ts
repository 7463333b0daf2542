import { sql } from "kysely";
import { formatMicros } from "@/lib/prices";
import { isLive } from "@/lib/subscription";
import { paidCredits } from "./checkout";
import type { Customer, Dealings } from "./customers";
import { meterTotal } from "./outbox";
import { subscriptionsOf } from "./subscriptions";

type Totals = Record<"owed" | "waiting" | "written_off" | "unconfirmed" | "credits", string>;

const DAY = 86_400_000;

/** Each way in which Stripe and the ledger differ about usage in the last `days`, credits or the subscription. It changes nothing. */
export async function differences({ db, stripe, now }: Dealings, customer: Customer, days: number): Promise<string[]> {
  const { workspace_id: id, customer_id } = customer;
  const since = new Date(Math.floor(now().getTime() / DAY - days) * DAY);
  // A batch is dated by its latest entry, so older ones are taken off by their own sums and not by the entries' dates.
  const { rows } = await sql<Totals>`
    select
      entries.owed - coalesce(sum(micros) filter (where at < ${since}), 0) as owed,
      entries.unbatched + coalesce(sum(micros) filter (where at >= ${since} and state = 'waiting' and first_sent_at is null), 0) as waiting,
      coalesce(sum(micros) filter (where at >= ${since} and state = 'written off'), 0) as written_off,
      coalesce(sum(micros) filter (where at >= ${since} and state = 'waiting' and first_sent_at is not null), 0) as unconfirmed,
      entries.credits
    from (
      select
        coalesce(sum(meter) filter (where owed), 0) as owed,
        coalesce(sum(meter) filter (where owed and id > ${customer.batched_through}), 0) as unbatched,
        coalesce(-sum(credits) filter (where kind = 'credit' and starts_with(reference, 'cs_')), 0) as credits
      from ledger where workspace_id = ${id}
    ) entries left join stripe_batches on workspace_id = ${id}
    group by entries.owed, entries.unbatched, entries.credits
  `.execute(db);
  const total = (name: keyof Totals) => Number(rows[0]?.[name]);
  const found: string[] = [];

  const sent = total("owed") - total("waiting");
  const metered = await meterTotal(stripe, customer_id, since, now());
  if (metered !== sent) {
    const parts = { "written off": total("written_off"), unconfirmed: total("unconfirmed") };
    const why = Object.entries(parts).map(([state, micros]) => (micros ? `; ${formatMicros(micros)} is ${state}` : ""));
    found.push(`usage is ${formatMicros(sent)} in the ledger and ${formatMicros(metered)} at Stripe${why.join("")}`);
  }

  const paid = (await paidCredits(stripe, customer_id)).reduce((sum, { micros }) => sum + micros, 0);
  if (paid !== total("credits"))
    found.push(`credits are ${formatMicros(total("credits"))} in the ledger and ${formatMicros(paid)} at Stripe`);

  const live = (await subscriptionsOf(stripe, customer_id)).map(({ status }) => status).filter(isLive);
  const [here, there] = [isLive(customer.status) ? customer.status : "none", live.join(" and ") || "none"];
  if (here !== there) found.push(`the subscription is ${here} here and ${there} at Stripe`);
  return found;
}
