import { scoreDocument } from "@/server/core/grade/run-document";
import { documentSource, namedOrigins } from "./documents";
import { type GradeOutputOptions, reportGrade } from "./grade-output";
import { withProgress } from "./progress";

interface ScoreOptions extends GradeOutputOptions {
  query?: string;
  tag?: string;
  offline?: boolean;
}

export function score(argument: string, options: ScoreOptions): Promise<number> {
  const { query, tag, offline } = options;
  return reportGrade({ mode: "document", document: argument }, options, async () => {
    const request = { mode: "document", document: await documentSource(argument), query, tag, offline } as const;
    return withProgress((onProgress) => scoreDocument(request, { allow: namedOrigins(argument), onProgress }));
  });
}
