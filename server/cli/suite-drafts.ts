import { writeFile } from "node:fs/promises";
import { Problem } from "@/lib/errors";
import { loadContract } from "@/server/core/openapi/load";
import { plain } from "@/server/core/render/escape";
import { type Draft, draftJson, draftYaml } from "@/server/core/suite/draft";
import { suiteFromContract } from "@/server/core/suite/init/init";
import { parseSuite } from "@/server/core/suite/parse";
import { suiteFromPostman } from "@/server/core/suite/postman/import";
import { documentSource, isUrl, namedOrigins } from "./documents";
import { describeFileError } from "./file-error";
import { readInput } from "./files";
import { emit } from "./output";

/** Never over a file, which may hold someone's edits. */
async function deliver(draft: Draft, out: string | undefined): Promise<number> {
  const text = out?.endsWith(".json") ? draftJson(draft) : draftYaml(draft);
  parseSuite(Buffer.from(text), "The converted suite");
  if (out === undefined) await emit(text, {});
  else {
    await writeFile(out, text, { flag: "wx" }).catch((error) => {
      throw new Problem("bad-input", `${out} could not be written: ${describeFileError(error)}.`);
    });
  }
  for (const note of draft.notes) process.stderr.write(`assay: ${plain(note)}\n`);
  return 0;
}

export async function init(document: string, { out, offline }: { out?: string; offline?: boolean }): Promise<number> {
  const contract = await loadContract(await documentSource(document), { allow: namedOrigins(document), offline });
  return deliver(suiteFromContract(contract, isUrl(document) ? document : undefined), out);
}

export async function importCollection(
  path: string,
  { out, environment = [] }: { out?: string; environment?: string[] },
): Promise<number> {
  return deliver(suiteFromPostman(await readInput(path), await Promise.all(environment.map(readInput))), out);
}
