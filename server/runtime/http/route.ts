import { Problem } from "@/lib/errors";
import { asProblem } from "../../services/faults";
import type { Context } from "../../services/use-case";
import { contextFor } from "../shared";
import { type ProblemFormat, problemResponse } from "./problem";

/** A route handler that is given the runtime and the caller, and whose faults become clear answers. */
export function route<Params = unknown>(
  handle: (request: Request, context: Context, params: Params) => Promise<Response>,
  format: ProblemFormat = "json",
) {
  return async (request: Request, { params }: { params: Promise<Params> }): Promise<Response> => {
    const context = contextFor(request.headers);
    try {
      return await handle(request, context, await params);
    } catch (error) {
      return problemResponse(asProblem(error, context.runtime.log), format);
    }
  };
}

/** Refuses a body by its declared length before any of it is read, and otherwise as soon as it passes the limit. */
export async function readBody(request: Request, maxBytes: number, what: string): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = () => new Problem("too-large", `${what} may be ${maxBytes / 2 ** 20} MB at most.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  while (reader) {
    const { value } = await reader.read().catch(() => {
      throw new Problem("bad-input", "The request broke off before its end.");
    });
    if (!value) break;
    length += value.length;
    if (length > maxBytes) throw tooLarge();
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}
