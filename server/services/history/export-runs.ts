import { stringify } from "csv-stringify/sync";
import type { z } from "zod";
import { CATEGORY_IDS } from "@/lib/grade/rubric";
import type { Run } from "@/lib/history/schemas";
import { type Context, invoke } from "../use-case";
import { listRuns } from "./list-runs";

const PAGE = 1000;
const HEADER = [
  "at",
  "status",
  "ms",
  "grade",
  "score",
  "rubric",
  "partial",
  ...CATEGORY_IDS,
  "summary",
  "changes",
  "receipt",
];

/** A spreadsheet that splits at semicolons or tabs ignores our quotes, so no formula may follow one either. */
const inert = (text: string) =>
  text
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .replace(/;(?=[\s"]*[=+\-@])/g, ";'");

const cellsOf = ({ at, status, ms, grade, summary, changes, receiptId }: Run, url: string) => [
  at,
  status,
  ms,
  grade?.letter,
  grade?.score,
  grade?.rubric,
  grade && String(grade.partial),
  ...CATEGORY_IDS.map((id) => grade?.categories[id]),
  summary && inert(summary),
  changes.map(({ type, text }) => inert(`${type}: ${text}`)).join(" | "),
  // A bare id such as 12e4… would be read as a number.
  `${url}/r/${receiptId}`,
];

const csv = (rows: unknown[][], bom = false) =>
  stringify(rows, { bom, escape_formulas: true, record_delimiter: "windows" });

export const EXPORT_FORMATS = {
  csv: {
    type: "text/csv; charset=utf-8",
    opening: csv([HEADER], true),
    page: (runs: Run[], url: string) => csv(runs.map((run) => cellsOf(run, url))),
    between: "",
    closing: "",
  },
  json: {
    type: "application/json",
    opening: "[\n",
    page: (runs: Run[]) => runs.map((run) => JSON.stringify(run)).join(",\n"),
    between: ",\n",
    closing: "\n]\n",
  },
};

/** A monitor's runs as a file, a page at a time. Whatever would refuse the caller does so before the first piece. */
export async function exportRuns(
  context: Context,
  format: keyof typeof EXPORT_FORMATS,
  filter: Omit<z.input<typeof listRuns.input>, "limit" | "cursor">,
): Promise<AsyncIterable<string>> {
  const { opening, page, between, closing } = EXPORT_FORMATS[format];
  const { url } = context.runtime.settings;
  const read = (cursor?: string) => invoke(listRuns, { ...filter, limit: PAGE, cursor }, context);
  let runs = await read();
  return (async function* () {
    yield opening + page(runs.items, url);
    while (runs.nextCursor) {
      runs = await read(runs.nextCursor);
      if (runs.items.length > 0) yield between + page(runs.items, url);
    }
    yield closing;
  })();
}
