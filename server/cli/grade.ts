import { randomInt } from "node:crypto";
import { gradeLive } from "@/server/core/grade/run-live";
import { probedIn } from "./baseline";
import { documentSource, namedOrigins, originsOf } from "./documents";
import { type GradeOutputOptions, reportGrade } from "./grade-output";
import { parseHeaders } from "./headers";
import { withProgress } from "./progress";

interface GradeOptions extends GradeOutputOptions {
  spec?: string;
  baseUrl?: string;
  header?: string[];
  seed?: number;
}

export function grade(target: string, options: GradeOptions): Promise<number> {
  const { spec, baseUrl } = options;
  return reportGrade({ mode: "live", document: spec }, options, async (baseline) => {
    const allow = namedOrigins(...originsOf(target), ...(baseUrl === undefined ? [] : originsOf(baseUrl)), spec);
    const request = {
      mode: "live",
      target,
      spec: spec === undefined ? undefined : await documentSource(spec),
      baseUrl,
      headers: parseHeaders(options.header),
      seed: options.seed ?? baseline?.seed ?? randomInt(2 ** 31),
      // The baseline's sample comes first, so that like is compared with like.
      retry: baseline && probedIn(baseline),
    } as const;
    return withProgress((onProgress) => gradeLive(request, { allow, onProgress }));
  });
}
