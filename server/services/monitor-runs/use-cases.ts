export const RUN_USE_CASES = [] as const;
