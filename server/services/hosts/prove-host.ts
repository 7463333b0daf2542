import { z } from "zod";
import { idOf } from "../monitors/fields";
import { spend } from "../rate-limits";
import { defineUseCase } from "../use-case";
import { checkHost } from "./recheck";
import { findHost, hostSchema, noSuchHost, viewOf } from "./rows";

const LOOKS_PER_MINUTE = 20;

export const proveHost = defineUseCase({
  name: "proveHost",
  description:
    "Looks for a host's TXT record and file now. `proved` says whether either was there, and `failure` why not.",
  effect: "writes",
  access: "workspace",
  route: "POST /hosts/{hostId}/prove",
  reachesOut: true,
  input: z.object({ hostId: idOf("host") }),
  output: hostSchema,
  async handler({ hostId }, { runtime, actor: { workspaceId } }) {
    const host = await findHost(runtime.db, workspaceId, hostId);
    await spend(runtime.db, {
      key: `prove:${workspaceId}`,
      perMinute: LOOKS_PER_MINUTE,
      refusal: `This workspace has looked for ${LOOKS_PER_MINUTE} proofs in a minute`,
    });
    const checked = await checkHost(runtime, host);
    if (!checked) throw noSuchHost();
    return viewOf(checked);
  },
});
