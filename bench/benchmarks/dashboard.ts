import { formatNumber } from "@/lib/format";
import { DASHBOARD_PAGE_SIZE } from "@/lib/monitors/dashboard";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import { serveSample } from "@/server/core/samples/serve";
import type { Runtime } from "@/server/runtime/runtime";
import { authenticateSession } from "@/server/services/accounts/sessions";
import { runSlots } from "@/server/services/monitor-runs/run-slots";
import { applyMonitors } from "@/server/services/monitors/apply-monitors";
import { invoke } from "@/server/services/use-case";
import { type Benchmark, median, type Report } from "../benchmark";
import { besideServer, signedInOwner } from "../signed-in";

const [FEW, MANY] = [10, 1000];
const [WARM_UPS, ROUNDS] = [30, 101];

type Workspace = { size: number; cookie: string };

/** Its monitors have all run, and one in ten is down with an open incident. */
async function signedInWorkspace(runtime: Runtime, size: number, api: string): Promise<Workspace> {
  const { db } = runtime;
  const { workspaceId, sessionId, cookie } = await signedInOwner(runtime, `${size}@example.com`);
  const caller = { address: "127.0.0.1", actor: await authenticateSession(runtime, sessionId) };
  const monitors = Array.from({ length: size }, (_, index) => ({
    name: `Monitor ${index}`,
    url: `${api}/v1/${index % 10 === 0 ? "missing" : "trees"}?monitor=${index}`,
    every: "1d",
    tags: [`team-${index % 20}`],
  }));
  await invoke(applyMonitors, { monitors }, { runtime, caller });
  const rows = await db.selectFrom("monitors").select("id").where("workspace_id", "=", workspaceId).execute();
  await runSlots(
    runtime,
    rows.map(({ id }) => id),
  );
  return { size, cookie };
}

async function loadMs(url: string, { size, cookie }: Workspace): Promise<number> {
  const started = performance.now();
  const html = await (await fetch(`${url}/dashboard`, { headers: { cookie } })).text();
  const ms = performance.now() - started;
  const rows = html.split("<tr").filter((row) => /<title>Last \d+ run/.test(row)).length;
  if (rows !== Math.min(size, DASHBOARD_PAGE_SIZE) || !html.includes(`${formatNumber(size)} monitors`))
    throw new Error(`The dashboard does not show ${size} monitors that have run.`);
  return ms;
}

async function compare(url: string, few: Workspace, many: Workspace): Promise<Report> {
  const rounds = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++)
    rounds.push([await loadMs(url, few), await loadMs(url, many)]);
  const [fewMs, manyMs] = [0, 1].map((side) => median(rounds.slice(WARM_UPS).map((round) => round[side])));
  return {
    figures: { [`${FEW} monitors`]: `${fewMs.toFixed(1)} ms`, [`${MANY} monitors`]: `${manyMs.toFixed(1)} ms` },
    targets: [{ label: "times as long", value: manyMs / fewMs, atMost: 3 }],
  };
}

export const dashboard: Benchmark = {
  name: "dashboard",
  title: "the dashboard's HTML for a workspace of 1,000 monitors, against one of 10",
  async run() {
    await ensureBuilt();
    const api = await serveSample("orchard.sample.test");
    return besideServer(async (url, runtime) => {
      const few = await signedInWorkspace(runtime, FEW, `http://127.0.0.1:${api.port}`);
      const many = await signedInWorkspace(runtime, MANY, `http://127.0.0.1:${api.port}`);
      return compare(url, few, many);
    }).finally(api.close);
  },
};
