export const ALERT_USE_CASES = [] as const;
