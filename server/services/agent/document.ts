import { z } from "zod";
import { Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import type { DocumentSource } from "../../core/openapi/fetch";

const SERVED = {
  specUrl: z.string().trim().min(1).max(2048).optional().describe("The address of an OpenAPI or Swagger document."),
  specText: z.string().min(1).optional().describe("The document itself, as JSON or YAML, in place of an address."),
};
const LOCAL = {
  ...SERVED,
  specPath: z.string().min(1).optional().describe("A file on this machine, in place of an address."),
};

/** The ways to give a document. A server's tools have no `specPath`: a caller must not name a file on its machine. */
export const documentFields = (local: boolean) => (local ? LOCAL : SERVED) as typeof LOCAL;

export function documentOf(
  { specUrl, specText, specPath }: Partial<Record<keyof typeof LOCAL, string>>,
  field = "",
): DocumentSource {
  if ([specUrl, specText, specPath].filter((given) => given !== undefined).length !== 1) {
    throw new Problem("bad-input", `Give the document in exactly one way: ${field}specUrl or ${field}specText.`);
  }
  if (specUrl !== undefined) return { url: parseTarget(specUrl).scheme ? specUrl : `https://${specUrl}` };
  return specPath === undefined ? { name: `${field}specText`, bytes: Buffer.from(specText ?? "") } : { path: specPath };
}
