import { z } from "zod";
import { isProblem, Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import type { DocumentSource } from "../../core/openapi/fetch";

/** A malformed address is a fault of its field, so that the error names which. A refused one keeps its own code. */
export const addressField = z
  .string()
  .trim()
  .min(1)
  .max(2048)
  .superRefine((address, context) => {
    try {
      if (address !== "") parseTarget(address);
    } catch (error) {
      if (isProblem(error) && error.code === "bad-input") context.addIssue(error.message.replace(/\.$/, ""));
    }
  });

const SERVED = {
  specUrl: addressField.optional().describe("The address of an OpenAPI or Swagger document."),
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
  local: boolean,
  field = "",
): DocumentSource {
  if ([specUrl, specText, specPath].filter((given) => given !== undefined).length !== 1) {
    const ways = Object.keys(documentFields(local)).map((way) => field + way);
    throw new Problem("bad-input", `Give the document in exactly one way: ${ways.join(" or ")}.`);
  }
  if (specUrl !== undefined) return { url: parseTarget(specUrl).scheme ? specUrl : `https://${specUrl}` };
  return specPath === undefined ? { name: `${field}specText`, bytes: Buffer.from(specText ?? "") } : { path: specPath };
}
