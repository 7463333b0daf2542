import { runMonitor } from "./run-monitor";
import { shareReceipt } from "./share-receipt";

export const RUN_USE_CASES = [runMonitor, shareReceipt] as const;
