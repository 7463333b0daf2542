import { Readable } from "node:stream";
import { makeBadge } from "badge-maker";
import type { GradeResult } from "@/lib/grade/result";
import type { Letter } from "@/lib/grade/rubric";
import { GRADE_PARTS } from "../../services/grade/grade-parts";
import { hostFrom } from "../../services/grade/host-grades";
import { awaitPublicGrade } from "../../services/grade/public-runs";
import { readMarkdown, readOpening } from "../../services/grade/reports";
import { unpacked } from "../../services/receipts/download";
import { readPart } from "../../services/receipts/read";
import type { Runtime } from "../runtime";
import { MARKDOWN, type ProblemFormat } from "./problem";
import { route } from "./route";

interface ReportFile {
  problems: ProblemFormat;
  respond(runtime: Runtime, receiptId: string): Promise<Response>;
}

/** A grade can be replaced and an unlisted report deleted, so no cache may answer for us. */
export const PUBLIC_HEADERS = { "cache-control": "no-cache", "access-control-allow-origin": "*" };

export const jsonStream = (pieces: AsyncIterable<Uint8Array | string>): Response =>
  new Response(Readable.toWeb(Readable.from(pieces, { objectMode: false })) as ReadableStream<Uint8Array>, {
    headers: { ...PUBLIC_HEADERS, "content-type": "application/json" },
  });

export const markdownReport: ReportFile = {
  problems: "markdown",
  respond: async (runtime, receiptId) =>
    new Response(await readMarkdown(runtime, receiptId), { headers: { ...PUBLIC_HEADERS, "content-type": MARKDOWN } }),
};

export const jsonReport: ReportFile = {
  problems: "json",
  respond: async (runtime, receiptId) => jsonStream(unpacked(await readPart(runtime, receiptId, GRADE_PARTS.json))),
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
  async respond(runtime, receiptId) {
    const { result } = await readOpening(runtime, receiptId);
    return new Response(badgeOf(result), { headers: { ...PUBLIC_HEADERS, "content-type": "image/svg+xml" } });
  },
};

/** A file below `/grade/<host>/`. The first request for it waits for the grade. */
export const hostRoute = ({ respond, problems }: ReportFile) =>
  route<{ host: string }>(
    async (request, context, { host }) =>
      respond(context.runtime, await awaitPublicGrade(context, hostFrom(host), request.signal)),
    problems,
  );

/** A file below `/r/<id>/`. */
export const receiptRoute = ({ respond, problems }: ReportFile) =>
  route<{ id: string }>((_request, { runtime }, { id }) => respond(runtime, id), problems);
