import { readFile } from "node:fs/promises";
import { isProblemCode, Problem } from "@/lib/errors";
import { objectOf, parseJson, textOf } from "@/lib/json";
import { Evidence } from "@/server/core/evidence";
import { withLazySend } from "@/server/core/lazy-send";
import { isUrl, namedOrigins } from "./documents";
import { describeFileError } from "./file-error";

const TIMEOUT_MS = 180_000;
const MAX_ANSWER_BYTES = 256 * 2 ** 20;

async function apiKey(): Promise<string | undefined> {
  const { ASSAY_API_KEY: key, ASSAY_API_KEY_FILE: file } = process.env;
  if (textOf(key) || !file) return textOf(key)?.trim();
  const bytes = await readFile(file).catch((error) => {
    throw new Problem("bad-input", `Cannot read ASSAY_API_KEY_FILE: ${describeFileError(error)}.`);
  });
  return textOf(new TextDecoder().decode(bytes))?.trim();
}

export const callServer = async <Answer = unknown>(method: string, path: string, body?: unknown): Promise<Answer> =>
  (await askServer(method, `/api/v1${path.replace(/^\/api\/v1/, "")}`, body)).answer as Answer;

/** Asks the server that `ASSAY_URL` names for JSON, with the key of `ASSAY_API_KEY` or `ASSAY_API_KEY_FILE`. */
export async function askServer(
  method: string,
  path: string,
  body?: unknown,
): Promise<{ answer: unknown; text: string }> {
  const server = process.env.ASSAY_URL?.trim().replace(/\/+$/, "");
  if (!server || !isUrl(server) || !URL.canParse(server)) {
    throw new Problem(
      "bad-input",
      "Set ASSAY_URL to your Assay server's address, such as http://127.0.0.1:3000, and ASSAY_API_KEY to a key from its dashboard.",
    );
  }
  const key = await apiKey();
  if (!key)
    throw new Problem(
      "unauthenticated",
      `Set ASSAY_API_KEY or ASSAY_API_KEY_FILE to a key from ${server}/dashboard/keys.`,
    );

  const evidence = new Evidence();
  const credentials = { origins: [server], headers: { authorization: `Bearer ${key}` } };
  const exchange = await withLazySend({ evidence, credentials, allow: namedOrigins(server) }, (send) =>
    send({
      id: "call",
      method,
      url: server + path,
      headers: { accept: "application/json", ...(body !== undefined && { "content-type": "application/json" }) },
      body: body === undefined ? undefined : JSON.stringify(body),
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_ANSWER_BYTES,
      // A redirect would turn a write into a GET, and drop the key.
      mayFollow: () => false,
    }),
  );
  const { response, failure } = exchange;
  if (!response) throw new Problem("unreachable", failure?.message ?? `${server} did not answer.`);
  const text = evidence.text(exchange);
  const answer = parseJson(text);
  if (response.status < 300 && answer !== undefined) return { answer, text };

  const { code, detail } = objectOf(answer);
  if (isProblemCode(code) && typeof detail === "string")
    throw new Problem(code, detail, Number(response.headers["retry-after"]) || undefined);
  const moved = response.headers.location ? ` with a redirect to ${response.headers.location}` : "";
  throw new Problem(
    "unreachable",
    `${server} answered HTTP ${response.status}${moved}, not as an Assay server does; check ASSAY_URL.`,
  );
}
