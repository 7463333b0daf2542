import { randomUUID } from "node:crypto";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { strictObject } from "../../core/suite/strict-object";
import { bindingFault, bindingsOf } from "../credentials/binding";
import { idOf, isUuid, label } from "../monitors/fields";
import { cursorAfter, nameIn } from "../monitors/name-cursor";
import { inWorkspace } from "../monitors/workspace-lock";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { asRequest } from "./private-providers";
import { PRIVATE_FIELDS, privateProviderSchema, providerNamesOf, providersOf, sealOf, viewOf } from "./provider-rows";

const MAX_PRIVATE_PROVIDERS = 200;

export const createPrivateProvider = defineUseCase({
  name: "createPrivateProvider",
  description:
    "Registers a provider that is called with one of the workspace's credentials. An outcome then lists it by its name alone.",
  effect: "writes",
  access: "workspace",
  route: "POST /private-providers",
  example: { name: "carrier", url: "https://api.example.com/quote", credential: "Carrier key", resultPath: "total" },
  input: strictObject({
    ...PRIVATE_FIELDS,
    credential: label(100).describe("The name of a credential that was stored for the address's origin."),
  }),
  output: privateProviderSchema,
  handler: ({ name, url, credential, ...settings }, { runtime, actor: { workspaceId } }) =>
    inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const binding = (await bindingsOf(transaction, workspaceId)).get(credential);
      if (!binding) throw new Problem("bad-input", `This workspace has no credential named "${credential}".`);
      const { kind, input } = asRequest(url);
      const fault = bindingFault(binding, kind, input);
      if (fault) throw new Problem(fault.code, fault.message);
      const others = await providerNamesOf(transaction, workspaceId);
      if (others.has(name))
        throw new Problem("conflict", `This workspace already has a private provider named "${name}".`);
      if (others.size >= MAX_PRIVATE_PROVIDERS)
        throw new Problem(
          "over-quota",
          `A workspace may have ${MAX_PRIVATE_PROVIDERS} private providers; delete one first.`,
        );
      const id = randomUUID();
      const sealed = runtime.vault.seal(url, sealOf(id));
      const row = await transaction
        .insertInto("private_providers")
        .values({ id, workspace_id: workspaceId, name, credential, url: sealed, settings: JSON.stringify(settings) })
        .returningAll()
        .executeTakeFirstOrThrow();
      return viewOf(runtime, row);
    }),
});

export const listPrivateProviders = defineUseCase({
  name: "listPrivateProviders",
  description: "The workspace's private providers in order of name, without their secrets.",
  effect: "reads",
  access: "workspace",
  route: "GET /private-providers",
  input: z.object({
    credential: label(100).optional().describe("Keep only those that are called with the credential of this name."),
    ...PAGING,
  }),
  output: pageOf(privateProviderSchema),
  async handler({ credential, limit, cursor }, { runtime, actor }) {
    const all = providersOf(runtime.db, actor.workspaceId);
    const rows = await (credential ? all.where("credential", "=", credential) : all)
      .where("name", ">", nameIn(cursor))
      .orderBy("name")
      .limit(limit + 1)
      .execute();
    return toPage(
      rows.map((row) => viewOf(runtime, row)),
      limit,
      ({ name }) => cursorAfter(name),
    );
  },
});

export const deletePrivateProvider = defineUseCase({
  name: "deletePrivateProvider",
  description: "Deletes a private provider, and keeps its credential. An outcome that names it can no longer be run.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /private-providers/{providerId}",
  input: z.object({ providerId: idOf("private provider") }),
  output: z.object({ id: z.string(), name: z.string() }),
  async handler({ providerId }, { runtime, actor }) {
    const noSuchProvider = () => new Problem("not-found", "This workspace has no such private provider.");
    if (!isUuid(providerId)) throw noSuchProvider();
    return runtime.db
      .deleteFrom("private_providers")
      .where("workspace_id", "=", actor.workspaceId)
      .where("id", "=", providerId)
      .returning(["id", "name"])
      .executeTakeFirstOrThrow(noSuchProvider);
  },
});
