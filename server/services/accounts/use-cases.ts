export const ACCOUNT_USE_CASES = [] as const;
