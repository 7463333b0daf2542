import type { Database } from "@/db/client";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget } from "@/lib/grade/target";
import { objectOf } from "@/lib/json";
import type { SuiteOutline } from "@/lib/suite/stored";
import type { Transport } from "../../core/transport/types";
import { type Binding, bindingFault, bindingsOf, withSchemeOf } from "../credentials/binding";
import { provedHosts, writeRefusal } from "../hosts/proved";
import { providerNamesOf } from "../outcomes/provider-rows";
import { outlinesOf } from "../suites/store";
import { addressesOf, type Input } from "./addresses";
import { type Definition, kindOf } from "./definition";
import type { Fault } from "./faults";
import { gradeMonitorKind } from "./kinds/grade";
import type { MonitorKind } from "./kinds/kind";
import { lookUp, type Reach } from "./reach";

/** What decides where a workspace's monitors may send what. */
export interface Permissions {
  reach: Reach;
  credentials: Map<string, Binding>;
  proved: Set<string>;
  /** Of its private providers. */
  providerNames: Set<string>;
  /** By digest. */
  suites: Map<string, () => SuiteOutline>;
}

/** What a monitor sends, and where. */
export interface Call {
  kind: MonitorKind;
  input: Input;
  credential: string | null;
}

type Calling = Omit<Definition, "name">;

/** It waits for DNS, so it comes before any lock is taken. */
export const reachOf = (transport: Transport, definitions: Calling[]): Promise<Reach> =>
  lookUp(
    transport,
    definitions.map(kindOf).flatMap(({ kind, input }) => addressesOf(kind, input).map(({ text }) => text)),
  );

export const permissionsOf = async (db: Database, workspaceId: string, reach: Reach): Promise<Permissions> => ({
  reach,
  credentials: await bindingsOf(db, workspaceId),
  proved: (await provedHosts(db, [workspaceId])).get(workspaceId) ?? new Set(),
  providerNames: await providerNamesOf(db, workspaceId),
  suites: await outlinesOf(db, workspaceId),
});

export function callOf(definition: Calling, permissions: Permissions): Call {
  const { kind, input: given } = kindOf(definition);
  const input = kind.derive ? { ...given, derived: kind.derive(given, permissions) } : given;
  const credential = definition.credential ?? null;
  const binding = credential === null ? undefined : permissions.credentials.get(credential);
  return { kind, input: binding ? withSchemeOf(binding, kind, input) : input, credential };
}

function addressFault({ kind, input }: Call, reach: Reach): Fault | undefined {
  for (const { field, text } of addressesOf(kind, input)) {
    const { host } = parseTarget(text);
    const isOutOfReach = isSampleHost(host) && kind.name !== gradeMonitorKind.name;
    const message = isOutOfReach ? `${host} is a sample that only a grade monitor can reach.` : reach(text).refusal;
    if (message) return { code: "refused-address", field, message };
  }
  return undefined;
}

function credentialFault({ kind, input, credential }: Call, { credentials }: Permissions): Fault | undefined {
  if (credential === null) return undefined;
  const binding = credentials.get(credential);
  if (binding) return bindingFault(binding, kind, input);
  return { code: "bad-input", field: "credential", message: `This workspace has no credential named "${credential}".` };
}

/** Behind a shared proxy, that header chooses whose server gets the request. */
function hostHeaderFault({ kind, input, credential }: Call): Fault | undefined {
  const setsHost = Object.keys(objectOf(input.headers)).some((name) => /^(x-forwarded-)?host$/i.test(name));
  if (!setsHost || (credential === null && !kind.writes(input))) return undefined;
  const message = "A monitor that has a credential or that writes may not name another host in a header.";
  return { code: "bad-input", field: "headers", message };
}

function writeFault({ kind, input }: Call, { proved, reach }: Permissions): Fault | undefined {
  const message = kind.writes(input) ? writeRefusal(kind.targetOf(input), proved, reach) : undefined;
  return message ? { code: "forbidden", field: "method" in input ? "method" : kind.key, message } : undefined;
}

export const permissionFault = (call: Call, permissions: Permissions): Fault | undefined =>
  addressFault(call, permissions.reach) ??
  credentialFault(call, permissions) ??
  call.kind.faultOf?.(call.input, permissions, call.credential) ??
  hostHeaderFault(call) ??
  writeFault(call, permissions);
