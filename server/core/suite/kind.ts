import type { SuiteInput, SuiteResult } from "@/lib/suite/result";
import { ROOT_EXCHANGES } from "../grade/site/surfaces";
import type { Kind } from "../kind";
import { discoveryJudge, type JudgeDiscovery } from "./discovery";
import { judgeIteration, resultOf, rowsOf, suiteIn } from "./judge";
import { SUITE_JUDGE } from "./version";

export const suiteKind: Kind<SuiteInput, SuiteResult> = {
  name: "suite",
  version: SUITE_JUDGE,
  judge(input, evidence) {
    let judge: JudgeDiscovery | undefined;
    const discovery = () => {
      if (evidence.get(ROOT_EXCHANGES.browser)) judge ??= discoveryJudge(input, evidence);
      return judge;
    };
    const frame = { suite: suiteIn(evidence), input, discovery };
    return resultOf(
      frame,
      rowsOf(input).map((row) => judgeIteration(frame, evidence, row)),
    );
  },
};
