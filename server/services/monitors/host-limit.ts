import { sql } from "kysely";
import type { Database } from "@/db/client";
import { formatNumber } from "@/lib/format";
import { isSampleHost } from "@/lib/grade/samples";
import type { Binding } from "../credentials/binding";
import { addressesOf, hostNameOf } from "./addresses";
import type { Fault } from "./faults";
import { monitorKind } from "./kinds/kinds";
import type { MonitorRow } from "./rows";

/** Hosts share this many locks, because PostgreSQL has no room for one each when a file names thousands. */
const LOCKS = 64;
const LOCK_SPACE = 3;
/** Sevenths of a request must add up to a whole one. */
const ROUNDING = 1e-6;

export type Loaded = Pick<
  MonitorRow,
  "id" | "kind" | "input" | "every_seconds" | "credential" | "paused" | "host_limit"
>;

/** The most requests that one run sends, by host name. The bundled samples are nobody's server. */
export function requestsByHost(
  { kind: kindName, input: text, credential }: Pick<Loaded, "kind" | "input" | "credential">,
  credentials: Map<string, Binding>,
): Map<string, number> {
  const kind = monitorKind(kindName);
  const input = JSON.parse(text);
  const requests = new Map<string, number>();
  const tokenUrl = credential === null ? undefined : credentials.get(credential)?.tokenUrl;
  // A token is kept, but a provider that gives none is asked again on every run.
  if (tokenUrl) requests.set(hostNameOf(tokenUrl), 1);
  for (const { text } of addressesOf(kind, input)) requests.set(hostNameOf(text), kind.requestsOf(input));
  return new Map([...requests].filter(([host]) => !isSampleHost(host)));
}

async function lockHosts(transaction: Database, hosts: string[]): Promise<void> {
  await sql`
    select pg_advisory_xact_lock(${LOCK_SPACE}::int, lock)
    from (select distinct hashtext(host) & ${LOCKS - 1}::int as lock from unnest(${hosts}::text[]) host order by 1) locks
  `.execute(transaction);
}

/**
 * Replaces what these monitors count against their hosts, and gives the fault of each that does not fit, by id.
 * The hosts stay locked until the transaction ends. A monitor that asks no more than it had always fits.
 */
export async function claimLoads(
  transaction: Database,
  monitors: Loaded[],
  credentials: Map<string, Binding>,
): Promise<Map<string, Fault>> {
  const wanted = monitors
    .filter(({ paused }) => paused === null)
    .map((monitor) =>
      [...requestsByHost(monitor, credentials)].map(([host, requests]) => ({
        monitor_id: monitor.id,
        host,
        per_minute: (requests * 60) / monitor.every_seconds,
      })),
    );
  const hosts = [...new Set(wanted.flat().map(({ host }) => host))];
  await lockHosts(transaction, hosts);
  const released = await transaction
    .deleteFrom("monitor_loads")
    .where(sql<boolean>`monitor_id = any(${monitors.map(({ id }) => id)}::uuid[])`)
    .returningAll()
    .execute();
  const totals = await transaction
    .selectFrom("monitor_loads")
    .select(["host", sql<number>`sum(per_minute)`.as("total")])
    .where(sql<boolean>`host = any(${hosts}::text[])`)
    .groupBy("host")
    .execute();

  type Load = (typeof released)[number];
  const had = new Map(released.map(({ monitor_id, host, per_minute }) => [`${monitor_id} ${host}`, per_minute]));
  const grows = ({ monitor_id, host, per_minute }: Load) => per_minute > (had.get(`${monitor_id} ${host}`) ?? 0);
  const used = new Map(totals.map(({ host, total }) => [host, total]));
  const totalWith = ({ host, per_minute }: Load) => (used.get(host) ?? 0) + per_minute;

  const limits = new Map(monitors.map(({ id, host_limit }) => [id, host_limit]));
  const refused = new Map<string, Fault>();
  const granted: Load[] = [];
  for (const loads of wanted.toSorted((a, b) => Number(a.some(grows)) - Number(b.some(grows)))) {
    const limit = limits.get(loads[0]?.monitor_id ?? "") ?? 0;
    const excess = loads.find((load) => grows(load) && totalWith(load) > limit + ROUNDING);
    if (excess) {
      const message = `Monitors of all workspaces would send ${excess.host} ${formatNumber(Math.ceil(totalWith(excess) * 10 - ROUNDING) / 10)} requests a minute, past this server's limit of ${limit} for one host.`;
      refused.set(excess.monitor_id, { code: "over-quota", field: "every", message });
      continue;
    }
    for (const load of loads) used.set(load.host, totalWith(load));
    granted.push(...loads);
  }
  await sql`
    insert into monitor_loads select * from json_populate_recordset(null::monitor_loads, ${JSON.stringify(granted)})
  `.execute(transaction);
  return refused;
}
