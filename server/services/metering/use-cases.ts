import { getBudget } from "./budget";
import { getUsage } from "./get-usage";
import { setCeiling } from "./set-ceiling";
import { setKeyCeiling } from "./set-key-ceiling";

export const METERING_USE_CASES = [getUsage, getBudget, setCeiling, setKeyCeiling] as const;
