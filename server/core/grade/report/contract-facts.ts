import { clip } from "@/lib/clip";
import type { GradeResult } from "@/lib/grade/result";
import type { Contract } from "../../openapi/model";

export const contractFacts = ({ dialect, title, version }: Contract, source: string): GradeResult["contract"] => ({
  source,
  kind: "openapi",
  dialect,
  title: title && clip(title, 200),
  version: version && clip(version, 100),
});
