import { dump } from "js-yaml";
import { z } from "zod";
import { defineUseCase } from "../use-case";
import { label } from "./fields";
import { definitionOf, hasTag, monitorsOf } from "./rows";

export const exportMonitors = defineUseCase({
  name: "exportMonitors",
  description:
    "The workspace's monitors as the file that `assay apply` reads. It names credentials, and holds no secret.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/export",
  input: z.object({
    format: z.enum(["yaml", "json"]).default("yaml").describe("The file's language."),
    tag: label(50).optional().describe("Only the monitors with this tag."),
  }),
  output: z.object({ fileName: z.string(), contentType: z.string(), text: z.string() }),
  async handler({ format, tag }, { runtime, actor }) {
    const all = monitorsOf(runtime.db, actor.workspaceId).orderBy("name");
    const file = { monitors: (await (tag ? all.where(hasTag(tag)) : all).execute()).map(definitionOf) };
    const text = format === "json" ? `${JSON.stringify(file, null, 2)}\n` : dump(file, { lineWidth: -1 });
    return { fileName: `monitors.${format}`, contentType: `application/${format}`, text };
  },
});
