import { getBudget } from "./budget";
import { getUsage } from "./get-usage";
import { setCeiling } from "./set-ceiling";

export const METERING_USE_CASES = [getUsage, getBudget, setCeiling] as const;
