export type MonitorTables = Record<never, never>;
