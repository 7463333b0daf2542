export const HISTORY_USE_CASES = [] as const;
