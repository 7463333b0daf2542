import { isProblem, Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { credentialHeaders } from "../credentials/headers";
import { credentialsInUse } from "../credentials/in-use";
import { provedHosts, writeRefusal } from "../hosts/proved";
import type { Input } from "./addresses";
import type { MonitorKind, RunOrder } from "./kinds/kind";
import { monitorKind } from "./kinds/kinds";
import { lookUp } from "./reach";
import type { MonitorRow } from "./rows";

export type RunPermission = Pick<RunOrder<unknown>, "headers" | "noWrites">;

/** `input` is the column's JSON, or the value that it holds. */
type Monitor = Pick<MonitorRow, "id" | "workspace_id" | "kind" | "credential"> & { input: string | Input };
type Parsed = Omit<Monitor, "kind" | "input"> & { kind: MonitorKind; input: Input };

async function writeRefusals({ db, transport }: Runtime, writers: Parsed[]): Promise<Map<string, string | undefined>> {
  if (writers.length === 0) return new Map();
  const proofs = await provedHosts(db, [...new Set(writers.map(({ workspace_id }) => workspace_id))]);
  const unproved = writers
    .map(({ id, workspace_id, kind, input }) => ({
      id,
      target: kind.targetOf(input),
      proved: proofs.get(workspace_id),
    }))
    .filter(({ target, proved }) => writeRefusal(target, proved));
  const reach = await lookUp(
    transport,
    unproved.map(({ target }) => target),
  );
  return new Map(unproved.map(({ id, target, proved }) => [id, writeRefusal(target, proved, reach)]));
}

async function headersFor(runtime: Runtime, users: Parsed[]): Promise<Map<string, RunPermission["headers"] | Problem>> {
  if (users.length === 0) return new Map();
  const inUse = await credentialsInUse(
    runtime.db,
    users.map(({ id }) => id),
  );
  async function headersOf({ id, kind, input, credential: name }: Parsed) {
    const { credential, mayBeRejected = false } = inUse.get(id) ?? {};
    if (credential?.name !== name) throw new Problem("conflict", "The monitor's credential changed as its run began.");
    return credentialHeaders(runtime, credential, { kind, input }, mayBeRejected);
  }
  const asAnswer = (error: unknown) => (isProblem(error) ? error : Promise.reject(error));
  return new Map(
    await Promise.all(users.map(async (user) => [user.id, await headersOf(user).catch(asAnswer)] as const)),
  );
}

/**
 * What each monitor may send now, by id; a Problem for one that cannot run. Monitors that only read and have no
 * credential cost no query. Others may wait for DNS or for a token, each up to its deadline.
 */
export async function runPermissions(
  runtime: Runtime,
  monitors: Monitor[],
): Promise<Map<string, RunPermission | Problem>> {
  const parsed = monitors.map(({ id, workspace_id, credential, kind, input }): Parsed => {
    const value = typeof input === "string" ? JSON.parse(input) : input;
    return { id, workspace_id, credential, kind: monitorKind(kind), input: value };
  });
  const [refusals, headersById] = await Promise.all([
    writeRefusals(
      runtime,
      parsed.filter(({ kind, input }) => kind.writes(input)),
    ),
    headersFor(
      runtime,
      parsed.filter(({ credential }) => credential !== null),
    ),
  ]);
  return new Map(
    monitors.map(({ id }) => {
      const headers = headersById.get(id);
      return [id, isProblem(headers) ? headers : { headers, noWrites: refusals.get(id) }];
    }),
  );
}
