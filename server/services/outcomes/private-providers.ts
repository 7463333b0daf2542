import { Problem } from "@/lib/errors";
import type { Provider } from "../../core/outcome/plan";
import type { ProviderRequest } from "../../core/outcome/request";
import type { Runtime } from "../../runtime/runtime";
import { credentialHeaders } from "../credentials/headers";
import { credentialsOf } from "../credentials/rows";
import { requestKind } from "../monitors/kinds/request";
import { definitionOf, noSuchName, providersOf } from "./provider-rows";

/** A credential goes to a provider under the same rule as to a single request. */
export const asRequest = (url: string) => ({ kind: requestKind, input: { url } });

async function headersFor(runtime: Runtime, workspaceId: string, name: string, url: string) {
  const credential = await credentialsOf(runtime.db, workspaceId).where("name", "=", name).executeTakeFirst();
  if (!credential) throw new Problem("not-found", `Its credential "${name}" has been deleted.`);
  return credentialHeaders(runtime, credential, asRequest(url), false);
}

/** Completes each provider that has no address from the workspace's own. One that has an address gets no credential. */
export async function withPrivateProviders(
  runtime: Runtime,
  workspaceId: string | undefined,
  providers: ProviderRequest[],
): Promise<Provider[]> {
  const names = providers.filter(({ url }) => url === undefined).map(({ name }) => name);
  if (names.length === 0) return providers as Provider[];
  if (workspaceId === undefined)
    throw new Problem("bad-input", `The provider "${names[0]}" needs a url, as private providers need an API key.`);
  const rows = await providersOf(runtime.db, workspaceId).where("name", "in", names).execute();
  return providers.map((given) => {
    if (given.url !== undefined) return given;
    const row = rows.find(({ name }) => name === given.name);
    if (!row) throw new Problem("bad-input", noSuchName(given.name));
    const { url, resultPath, expectedSchema, priceUsd } = definitionOf(runtime, row);
    return {
      ...given,
      url,
      result_path: given.result_path ?? resultPath,
      expected_schema: given.expected_schema ?? expectedSchema,
      price_usd: given.price_usd ?? priceUsd,
      credential: () => headersFor(runtime, workspaceId, row.credential, url),
    };
  });
}
