import type { Database } from "@/db/client";
import { parseTarget } from "@/lib/grade/target";
import { addressesOf, type Input } from "../monitors/addresses";
import type { Fault } from "../monitors/faults";
import type { MonitorKind } from "../monitors/kinds/kind";
import { type CredentialRow, settingsOf } from "./rows";

/** Where a credential may go. */
export interface Binding {
  name: string;
  type: CredentialRow["type"];
  origin: string;
  tokenUrl?: string;
}

/** A contract is fetched without the credential when it is elsewhere. Any other address would be sent it. */
const FETCHED_WITHOUT = ["spec"];

const recipientsOf = (kind: MonitorKind, input: Input) =>
  addressesOf(kind, input).filter(({ field }) => !FETCHED_WITHOUT.includes(field));

export async function bindingsOf(db: Database, workspaceId: string): Promise<Map<string, Binding>> {
  const rows = await db
    .selectFrom("credentials")
    .select(["name", "type", "origin", "settings"])
    .where("workspace_id", "=", workspaceId)
    .execute();
  return new Map(rows.map((row) => [row.name, { ...row, tokenUrl: settingsOf(row).tokenUrl }]));
}

/** Writes out the scheme, which would otherwise be chosen afresh on each run and could then be plain http. */
export function withSchemeOf({ origin }: Binding, kind: MonitorKind, input: Input): Input {
  const bare = recipientsOf(kind, input).filter(({ text }) => !parseTarget(text).scheme);
  const { protocol } = new URL(origin);
  return { ...input, ...Object.fromEntries(bare.map(({ field, text }) => [field, `${protocol}//${text}`])) };
}

export function bindingFault(
  { name, type, origin }: Pick<CredentialRow, "name" | "type" | "origin">,
  kind: MonitorKind,
  input: Input,
): Fault | undefined {
  if (type === "secret") {
    const message = `"${name}" is a secret, which only a suite can read, as {{env.${name}}}.`;
    return { code: "bad-input", field: "credential", message };
  }
  for (const { field, text } of recipientsOf(kind, input)) {
    const { scheme, host } = parseTarget(text);
    const recipient = scheme ? `${scheme}://${host}` : host;
    if (recipient === origin) continue;
    const message = `The credential "${name}" was stored for ${origin}, and is never sent to ${recipient}.`;
    return { code: "forbidden", field, message };
  }
  return undefined;
}
