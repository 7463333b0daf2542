import { Problem } from "@/lib/errors";
import { diffContracts } from "@/server/core/openapi/diff/diff";
import { loadContract } from "@/server/core/openapi/load";
import { diffMarkdown, diffText } from "@/server/core/render/diff";
import { documentSource, namedOrigins } from "./documents";
import { emit, type OutputOptions, wantsColour } from "./output";

interface DiffOptions extends OutputOptions {
  offline?: boolean;
}

export async function diff(before: string, after: string, options: DiffOptions): Promise<number> {
  if (before === "-" && after === "-")
    throw new Problem("bad-input", "Only one of the two documents can be standard input.");
  const allow = namedOrigins(before, after);
  const read = async (argument: string) =>
    loadContract(await documentSource(argument), { allow, offline: options.offline });
  const result = diffContracts(await read(before), await read(after));
  const render = {
    text: () => diffText(result, wantsColour(options)),
    md: () => diffMarkdown(result),
    json: () => JSON.stringify(result, null, 2),
  };
  await emit(render[options.format](), options);
  return result.counts.breaking > 0 ? 1 : 0;
}
