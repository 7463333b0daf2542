import type { AccountTables } from "./tables/accounts";
import type { AlertTables } from "./tables/alerts";
import type { EffectTables } from "./tables/effects";
import type { HistoryTables } from "./tables/history";
import type { IdempotencyTables } from "./tables/idempotency";
import type { LedgerTables } from "./tables/ledger";
import type { MonitorTables } from "./tables/monitors";
import type { OutcomeTables } from "./tables/outcomes";
import type { PaymentTables } from "./tables/payments";
import type { ReceiptTables } from "./tables/receipts";
import type { RunTables } from "./tables/runs";
import type { StripeTables } from "./tables/stripe";
import type { SuiteTables } from "./tables/suites";

export type Tables = ReceiptTables &
  AccountTables &
  MonitorTables &
  RunTables &
  AlertTables &
  HistoryTables &
  EffectTables &
  OutcomeTables &
  SuiteTables &
  LedgerTables &
  PaymentTables &
  StripeTables &
  IdempotencyTables;
