import { isProblem, Problem } from "@/lib/errors";
import { formatCount, formatNumber } from "@/lib/format";
import { plain } from "@/server/core/render/escape";
import type { Applied } from "@/server/services/monitors/apply-monitors";
import { readMonitorsFile } from "./monitors-file";
import { emit } from "./output";
import { callServer } from "./remote";
import { withSuiteFiles } from "./suite-files";

interface ApplyOptions {
  dryRun?: boolean;
  prune?: boolean;
  allowEmpty?: boolean;
  format: "text" | "json";
}

function describe({ dryRun, created, updated, deleted, unchanged, unlisted }: Applied): string {
  const counts = [
    `${formatNumber(created.length)} ${dryRun ? "to create" : "created"}`,
    `${formatNumber(updated.length)} ${dryRun ? "to update" : "updated"}`,
    `${formatNumber(deleted.length)} ${dryRun ? "to delete" : "deleted"}`,
    `${formatNumber(unchanged)} unchanged`,
  ];
  return [
    ...created.map((name) => `+ ${name}`),
    ...updated.map(({ name, fields }) => `~ ${name} (${fields.join(", ")})`),
    ...deleted.map((name) => `- ${name}`),
    `${counts.join(", ")}.`,
    ...(unlisted > 0
      ? [`Kept ${formatCount(unlisted, "monitor")} that the file does not list; only --prune deletes.`]
      : []),
    ...(dryRun ? ["This was a dry run: nothing has changed."] : []),
  ]
    .map(plain)
    .join("\n");
}

export async function apply(path: string, { format, dryRun, prune, allowEmpty }: ApplyOptions): Promise<number> {
  const { monitors: listed, locate } = await readMonitorsFile(path);
  const { monitors, suites } = await withSuiteFiles(listed, path);
  const applied = await callServer<Applied>("POST", "/monitors/apply", {
    monitors,
    suites,
    dryRun,
    prune,
    allowEmpty,
  }).catch((error) => {
    throw isProblem(error) ? new Problem(error.code, locate(error.message)) : error;
  });
  await emit(format === "json" ? JSON.stringify(applied, null, 2) : describe(applied), {});
  return 0;
}
