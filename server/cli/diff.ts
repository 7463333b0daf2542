import { Problem } from "@/lib/errors";
import { Evidence } from "@/server/core/evidence";
import { withLazySend } from "@/server/core/lazy-send";
import { diffContracts } from "@/server/core/openapi/diff/diff";
import { fetchDocument } from "@/server/core/openapi/fetch";
import type { Contract } from "@/server/core/openapi/model";
import { readContract } from "@/server/core/openapi/read";
import { diffMarkdown, diffText } from "@/server/core/render/diff";
import { documentSource, namedOrigins } from "./documents";
import { emit, type OutputOptions, wantsColour } from "./output";

interface DiffOptions extends OutputOptions {
  offline?: boolean;
}

async function read(argument: string, allow: string[], offline?: boolean): Promise<Contract> {
  const evidence = new Evidence();
  const source = await documentSource(argument);
  const root = await withLazySend({ allow, evidence }, (send) =>
    fetchDocument(source, { id: "document", send, evidence, offline }),
  );
  return readContract(evidence, root);
}

export async function diff(before: string, after: string, options: DiffOptions): Promise<number> {
  if (before === "-" && after === "-")
    throw new Problem("bad-input", "Only one of the two documents can be standard input.");
  const allow = namedOrigins(before, after);
  const result = diffContracts(await read(before, allow, options.offline), await read(after, allow, options.offline));
  const render = {
    text: () => diffText(result, wantsColour(options)),
    md: () => diffMarkdown(result),
    json: () => JSON.stringify(result, null, 2),
  };
  await emit(render[options.format](), options);
  return result.counts.breaking > 0 ? 1 : 0;
}
