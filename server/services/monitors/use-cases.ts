export const MONITOR_USE_CASES = [] as const;
