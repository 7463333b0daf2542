import type { UseCase } from "../use-case";
import { getCapabilities } from "./get-capabilities";
import type { Tool } from "./lab";
import { serverLab } from "./server-lab";
import { keylessTools } from "./tools";

type Served<Each> =
  Each extends Tool<infer Name, infer Does, infer Input, infer Output>
    ? UseCase<Name, Does, Input, Output, "anyone">
    : never;

const served = ({ run, ...declaration }: Tool): UseCase => ({
  ...declaration,
  handler: (input, context) => run(input, serverLab(context)),
});

export const AGENT_USE_CASES = [
  ...(keylessTools(false).map(served) as Served<ReturnType<typeof keylessTools>[number]>[]),
  getCapabilities,
] as const;
