import { open, stat } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import pLimit from "p-limit";
import { isProblem, messageOf, Problem } from "@/lib/errors";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import type { Send } from "../transport/types";
import { exchangeIdOf, isLocal } from "./files";
import { MAX_DOCUMENT_BYTES, MAX_FURTHER_BYTES, MAX_LOCAL_FILES, MAX_REMOTE_FILES } from "./limits";
import { Node } from "./node";
import { openDocument, tooLarge, UPLOAD_SCHEME } from "./open";
import { ReferenceWalk, type Site } from "./references";

export { MAX_DOCUMENT_BYTES };

/** A URL; a local file; or an upload, a paste or standard input. */
export type DocumentSource = { url: string } | { path: string } | { name: string; bytes: Uint8Array };

export interface FetchOptions {
  send: Send;
  evidence: Evidence;
  /** Follows no reference to a URL. */
  offline?: boolean;
}

const ACCEPT = { accept: "application/json, application/yaml;q=0.9, */*;q=0.8" };
const ROOT_TIMEOUT_MS = 60_000;
const FURTHER_TIMEOUT_MS = 20_000;
const FILES_AT_ONCE = 8;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};
const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? "";

/** Records a document under `id`, and every further file that its references need. */
export async function fetchDocument(source: DocumentSource, options: FetchOptions & { id: string }): Promise<Exchange> {
  const root = await fetchRoot(source, options);
  await fetchReferences(root, options);
  return root;
}

async function fetchRoot(source: DocumentSource, { id, send, evidence }: FetchOptions & { id: string }) {
  if ("url" in source) {
    return send({ id, url: source.url, headers: ACCEPT, maxBytes: MAX_DOCUMENT_BYTES, timeoutMs: ROOT_TIMEOUT_MS });
  }
  if ("bytes" in source) {
    if (source.bytes.length > MAX_DOCUMENT_BYTES) throw tooLarge(source.name);
    const name = encodeURIComponent(source.name.replace(/\p{Surrogate}/gu, "\ufffd"));
    return evidence.addLocal(id, UPLOAD_SCHEME + name, source.bytes);
  }
  try {
    return evidence.addLocal(id, pathToFileURL(source.path).href, await readLimited(source.path));
  } catch (error) {
    if (isProblem(error)) throw error;
    throw new Problem("bad-input", `Cannot read ${source.path}: ${FILE_FAULTS[codeOf(error)] ?? messageOf(error)}.`);
  }
}

async function readLimited(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size > MAX_DOCUMENT_BYTES) throw tooLarge(path);
    // A pipe has no size, so the read is capped too. A file arrives as one chunk.
    const stream = file.createReadStream({ end: MAX_DOCUMENT_BYTES, highWaterMark: size || 2 ** 16, autoClose: false });
    const chunks: Buffer[] = await stream.toArray();
    const bytes = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    if (bytes.length > MAX_DOCUMENT_BYTES) throw tooLarge(path);
    return bytes;
  } finally {
    await file.close();
  }
}

/** Records the further files of a root that is already in the evidence. Throws if that root is not a contract. */
export async function fetchReferences(root: Exchange, options: FetchOptions): Promise<void> {
  const { main } = openDocument(options.evidence, root);
  if (!main.mayReferToFiles) return;
  const fetchFile = budgetedFetcher(options);
  const walk = new ReferenceWalk();
  const tried = new Set<string>();
  let waiting: Site[] = [{ node: main.root, kind: "document" }];
  while (waiting.length > 0) {
    const wanted = new Set<string>();
    waiting = walk.from(waiting).filter(({ target }) => {
      const urls = target instanceof Node ? [] : (target.wanted ?? []).filter((url) => !tried.has(url));
      for (const url of urls) wanted.add(url);
      return urls.length > 0;
    });
    for (const url of wanted) tried.add(url);
    // Sorted, so that the order of the document's keys does not decide which files fit the budget.
    await Promise.all([...wanted].sort().map(fetchFile));
  }
}

/** A file that is over budget leaves no exchange, and the reader calls its references unread. */
function budgetedFetcher({ send, evidence, offline }: FetchOptions): (url: string) => Promise<void> {
  const limit = pLimit(FILES_AT_ONCE);
  const requests = { left: offline ? 0 : MAX_REMOTE_FILES };
  let localFilesLeft = MAX_LOCAL_FILES;
  let bytesLeft = MAX_FURTHER_BYTES;
  return (url) =>
    limit(async () => {
      if (bytesLeft <= 0 || (isLocal(url) ? localFilesLeft-- : requests.left) <= 0) return;
      const id = exchangeIdOf(url);
      const exchange = isLocal(url)
        ? await readFurtherFile(id, url, evidence)
        : await send({
            id,
            url,
            headers: ACCEPT,
            maxBytes: bytesLeft,
            timeoutMs: FURTHER_TIMEOUT_MS,
            budget: requests,
          });
      bytesLeft -= evidence.bytes(exchange).length;
    });
}

async function readFurtherFile(id: string, url: string, evidence: Evidence): Promise<Exchange> {
  const attempt = { id, request: { method: "READ", url, headers: {} }, ms: 0 };
  const absent = () =>
    evidence.add({ ...attempt, response: { status: 404, headers: {}, body: evidence.store(new Uint8Array()) } });
  try {
    const path = fileURLToPath(url);
    // Opening a pipe or a device could wait for ever.
    return (await stat(path)).isFile() ? evidence.addLocal(id, url, await readLimited(path)) : absent();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return absent();
    return evidence.add({ ...attempt, failure: { code: "unreachable", message: messageOf(error) } });
  }
}
