export type HistoryTables = Record<never, never>;
