import { Problem } from "@/lib/errors";
import type { Receipt } from "@/lib/receipt/format";
import type { SuiteResult } from "@/lib/suite/result";
import { plain } from "@/server/core/render/escape";
import type { Timings } from "@/server/core/render/suite";
import type { Plan } from "@/server/core/suite/plan";
import type { SuiteAnswer } from "@/server/services/suites/answer";
import type { SuiteAsk } from "@/server/services/suites/declaration";
import { askServer, callServer } from "./remote";
import { textOfFile } from "./suite-files";

export interface RemoteRun {
  result: SuiteResult;
  timings: Timings;
  /** Signed, and exactly as the server gave it. */
  receipt: string;
}

type Settings = Pick<SuiteAsk, "credential" | "concurrency" | "bail" | "timeoutSeconds">;

/**
 * Has the server at `ASSAY_URL` make a run that was planned here with no secret. Only the files and the flags are
 * sent: there, `{{env.NAME}}` reads the workspace's secrets.
 */
export async function runRemotely(
  { request, input }: Plan,
  dataFile: { name: string; bytes: Uint8Array } | undefined,
  settings: Settings,
): Promise<RemoteRun> {
  const ask = {
    ...settings,
    specText: textOfFile(request.file),
    expectedDigest: input.digest,
    target: request.target,
    environment: request.environment,
    variables: input.vars,
    seed: request.seed,
    dataText: dataFile && textOfFile(dataFile),
    dataFormat: input.data && (input.data.untyped ? "csv" : "json"),
  };
  const { receiptId, reportUrl, notes } = await callServer<SuiteAnswer>("POST", "/verify-pinned-spec", ask);
  for (const line of [...notes, `The signed receipt is at ${reportUrl}`])
    process.stderr.write(`assay: ${plain(line)}\n`);

  const { answer, text } = await askServer("GET", `/r/${encodeURIComponent(String(receiptId))}.json`);
  const { body, evidence } = answer as Receipt;
  const result = body.result as SuiteResult;
  if (result.digest !== input.digest || result.dataDigest !== input.data?.digest)
    throw new Problem("unavailable", "The server's receipt is not of the files that were sent.");
  return { result, timings: new Map(evidence.map(({ id, ms }) => [id, ms])), receipt: text };
}
