import { type RawBuilder, sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow } from "@/db/time";
import type { Digest } from "@/lib/receipt/format";
import { renewReservations } from "../../billing/ledger/reserve";
import type { Settle } from "../metering/paid-work";

/** A claim that is not renewed for this long belongs to a process that died. */
const LEASE_SECONDS = 15;
export const RENEW_MS = 3000;

/** The sole right to record a monitor's next run, with all that the run needs. */
export interface Claim {
  id: string;
  token: string;
  workspace_id: string;
  kind: string;
  input: string;
  every_seconds: number;
  seed: number;
  maintenance: string;
  credential: string | null;
  revision: number;
  heavy: boolean;
  /** It was taken over from a process that recorded nothing; `claimed_at` and `slot` are then that one's. */
  lapsed: boolean;
  claimed_at: Date;
  /** Null for a run that someone asked for. */
  slot: Date | null;
  last_at: Date | null;
  last_digest: Digest | null;
  recent: string;
  memory: string | null;
  alert_state: string | null;
  template: number;
  template_text: string | null;
  template_waste: number;
  bodies_key: string | null;
  /** What holds the price of a scheduled run. */
  reservation?: string;
  /** Its slot passes with no run, because nothing will pay for one. */
  unfunded?: true;
  /** Enters a run on request, which whoever asked for it has reserved. */
  settle?: Settle;
}

/** How many more runs a process can take, and how many of its runs may be one workspace's. */
export interface Room {
  free: number;
  share: number;
  /** Runs under way, by workspace. */
  held: Record<string, number>;
}

async function claim(db: Database, ids: RawBuilder<unknown>, now: Date, scheduled: boolean): Promise<Claim[]> {
  const { rows } = await sql<Claim>`
    with free as materialized (
      select monitor_id, claim is not null as lapsed from monitor_state
      where monitor_id = any(${ids}) and (claim is null or claimed_until <= now())
        and (next_at <= ${now} or not ${scheduled})
      for no key update skip locked
    ), taken as (
      update monitor_state s set
        claim = gen_random_uuid(),
        claimed_until = ${secondsFromNow(LEASE_SECONDS)},
        claimed_at = case when lapsed then claimed_at else ${now} end,
        claimed_slot = case when lapsed then claimed_slot when ${scheduled} then next_at end
      from free where s.monitor_id = free.monitor_id
      returning s.*, lapsed
    )
    select m.id, claim as token, m.workspace_id, kind, input, m.every_seconds, seed, maintenance, credential, m.revision,
      heavy, lapsed, claimed_at, claimed_slot as slot, last_at, last_digest, recent, alert_state,
      case when s.revision = m.revision then memory end as memory, template, template_waste, bodies_key,
      (select content from receipt_templates t where t.monitor_id = m.id and t.number = s.template) as template_text
    from taken s, lateral (select * from monitors where id = s.monitor_id offset 0) m
  `.execute(db);
  return rows;
}

/** Workspaces take turns, so that one with much due delays only its own runs. */
export function claimDue(db: Database, now: Date, { light, heavy }: Record<"light" | "heavy", Room>): Promise<Claim[]> {
  const chosen = (isHeavy: boolean, { free, share, held }: Room) => sql`(
    select monitor_id
    from due, lateral (select place + coalesce((${JSON.stringify(held)}::jsonb ->> workspace_id::text)::int, 0) as turn) t
    where heavy = ${isHeavy} and turn <= ${share} order by turn, next_at limit ${free}
  )`;
  const ids = sql`array(
    with due as (
      select *, row_number() over (partition by heavy, workspace_id order by next_at) as place from due_monitors(${now})
    )
    ${chosen(false, light)} union all ${chosen(true, heavy)}
  )`;
  return claim(db, ids, now, true);
}

/** Whether they are due or not. Those with a run under way are left out. */
export const claimNow = (db: Database, monitorIds: string[], now: Date): Promise<Claim[]> =>
  claim(db, sql`${monitorIds}::uuid[]`, now, false);

async function extend(db: Database, claims: Claim[], seconds: number): Promise<void> {
  if (claims.length === 0) return;
  await sql`
    update monitor_state set claimed_until = ${secondsFromNow(seconds)} where monitor_id = any(array(
      select monitor_id from monitor_state
      where monitor_id = any(${claims.map(({ id }) => id)}::uuid[]) and claim = any(${claims.map(({ token }) => token)}::uuid[])
      for no key update skip locked
    ))
  `.execute(db);
  await renewReservations(db, [...new Set(claims.flatMap(({ reservation }) => reservation ?? []))], seconds);
}

export const renewClaims = (db: Database, claims: Claim[]) => extend(db, claims, LEASE_SECONDS);

/** Another process may take them over at once, as if this one had died. */
export const abandonClaims = (db: Database, claims: Claim[]) => extend(db, claims, 0);
