import { randomBytes } from "node:crypto";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget } from "@/lib/grade/target";
import { hostNameOf } from "../monitors/addresses";
import { address } from "../monitors/kinds/address";
import { inWorkspace } from "../monitors/workspace-lock";
import { defineUseCase } from "../use-case";
import { hostSchema, hostsOf, viewOf } from "./rows";

const MAX_HOSTS = 1000;

export const addHost = defineUseCase({
  name: "addHost",
  description:
    "Starts proving that the workspace controls a host, and gives the text to publish in DNS or in a file. " +
    "Only a proved host may be sent methods that write.",
  effect: "writes",
  access: "workspace",
  route: "POST /hosts",
  input: z.object({
    host: address.describe("Such as api.example.com. With a port, the proof is for that port alone."),
  }),
  output: hostSchema,
  async handler({ host: typed }, { runtime, actor: { workspaceId } }) {
    const { host } = parseTarget(typed);
    if (isSampleHost(hostNameOf(typed))) throw new Problem("bad-input", `${host} is a sample that comes with Assay.`);
    return inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const hosts = await hostsOf(transaction, workspaceId).execute();
      const added = hosts.find((row) => row.host === host);
      if (added) return viewOf(added);
      if (hosts.length >= MAX_HOSTS)
        throw new Problem("over-quota", `A workspace may have ${MAX_HOSTS} hosts; remove one first.`);
      const values = { workspace_id: workspaceId, host, token: randomBytes(20).toString("hex") };
      return viewOf(await transaction.insertInto("hosts").values(values).returningAll().executeTakeFirstOrThrow());
    });
  },
});
