import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import type { Input } from "../monitors/addresses";
import type { MonitorKind } from "../monitors/kinds/kind";
import { bindingFault } from "./binding";
import { type CredentialRow, sealOf, settingsOf } from "./rows";
import { accessToken } from "./token-cache";

/** The only way from a stored credential to a request. `renew` passes over the OAuth token that the row holds. */
export async function credentialHeaders(
  runtime: Runtime,
  credential: CredentialRow,
  { kind, input }: { kind: MonitorKind; input: Input },
  renew: boolean,
): Promise<Record<string, string>> {
  const fault = bindingFault(credential, kind, input);
  if (fault) throw new Problem(fault.code, fault.message);
  if (credential.type === "oauth") return { authorization: `Bearer ${await accessToken(runtime, credential, renew)}` };
  const secret = runtime.vault.open(credential.secret, sealOf(credential));
  const { header } = settingsOf(credential);
  return header ? { [header.toLowerCase()]: secret } : { authorization: `Bearer ${secret}` };
}
