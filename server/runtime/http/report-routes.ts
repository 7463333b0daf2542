import { makeBadge } from "badge-maker";
import type { GradeResult } from "@/lib/grade/result";
import type { Letter } from "@/lib/grade/rubric";
import { GRADE_PARTS } from "../../services/grade/grade-parts";
import { hostFrom } from "../../services/grade/host-grades";
import { awaitPublicGrade } from "../../services/grade/public-runs";
import { readMarkdown, readOpening } from "../../services/grade/reports";
import { unpacked } from "../../services/receipts/download";
import { readPart } from "../../services/receipts/read";
import type { Context } from "../../services/use-case";
import { MARKDOWN, type ProblemFormat } from "./problem";
import { route } from "./route";
import { type Pieces, streamOf } from "./stream";

interface ReportFile {
  problems: ProblemFormat;
  respond(context: Context, receiptId: string): Promise<Response>;
}

/** A grade can be replaced and an unlisted report deleted, so no cache may answer for us. */
export const PUBLIC_HEADERS = { "cache-control": "no-cache", "access-control-allow-origin": "*" };

export const jsonStream = (pieces: Pieces): Response =>
  new Response(streamOf(pieces), {
    headers: { ...PUBLIC_HEADERS, "content-type": "application/json" },
  });

export const markdownReport: ReportFile = {
  problems: "markdown",
  respond: async (context, receiptId) =>
    new Response(await readMarkdown(context, receiptId), { headers: { ...PUBLIC_HEADERS, "content-type": MARKDOWN } }),
};

export const jsonReport: ReportFile = {
  problems: "json",
  respond: async (context, receiptId) => jsonStream(unpacked(await readPart(context, receiptId, GRADE_PARTS.json))),
};

const COLOURS: Record<Letter, string> = {
  "A+": "brightgreen",
  A: "green",
  B: "yellowgreen",
  C: "yellow",
  D: "orange",
  F: "red",
};

/** Nothing that a target wrote goes into a badge. */
const badgeOf = ({ grade, score, mode }: GradeResult): string =>
  makeBadge({
    label: mode === "live" ? "assay" : "assay contract",
    message: grade ? `${grade} (${score})` : "not graded",
    color: grade ? COLOURS[grade] : "lightgrey",
  });

export const badge: ReportFile = {
  problems: "markdown",
  async respond(context, receiptId) {
    const { result } = await readOpening(context, receiptId);
    return new Response(badgeOf(result), { headers: { ...PUBLIC_HEADERS, "content-type": "image/svg+xml" } });
  },
};

/** A file below `/grade/<host>/`. The first request for it waits for the grade. */
export const hostRoute = ({ respond, problems }: ReportFile) =>
  route<{ host: string }>(
    async (request, context, { host }) =>
      respond(context, await awaitPublicGrade(context, hostFrom(host), request.signal)),
    problems,
  );

/** A file below `/r/<id>/`. */
export const receiptRoute = ({ respond, problems }: ReportFile) =>
  route<{ id: string }>((_request, context, { id }) => respond(context, id), problems);
