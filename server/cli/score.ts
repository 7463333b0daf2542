import { scoreDocument } from "@/server/core/grade/run-document";
import { documentSource, namedOrigins } from "./documents";
import { finish, type GradeOutputOptions } from "./grade-output";
import { withProgress } from "./progress";

interface ScoreOptions extends GradeOutputOptions {
  query?: string;
  tag?: string;
  offline?: boolean;
}

export async function score(argument: string, options: ScoreOptions): Promise<number> {
  const { query, tag, offline } = options;
  const request = { mode: "document", document: await documentSource(argument), query, tag, offline } as const;
  const run = await withProgress((onProgress) => scoreDocument(request, { allow: namedOrigins(argument), onProgress }));
  return finish(run, options);
}
