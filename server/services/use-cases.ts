import { ACCOUNT_USE_CASES } from "./accounts/use-cases";
import { AGENT_USE_CASES } from "./agent/use-cases";
import { ALERT_USE_CASES } from "./alerts/use-cases";
import { BILLING_USE_CASES } from "./billing/use-cases";
import { compareReports } from "./compare-reports";
import { DASHBOARD_USE_CASES } from "./dashboard/use-cases";
import { EFFECT_USE_CASES } from "./effects/use-cases";
import { deleteReport } from "./grade/delete-report";
import { followRun } from "./grade/follow-run";
import { getFixes } from "./grade/get-fixes";
import { getHostReport } from "./grade/get-host-report";
import { getReport } from "./grade/get-report";
import { listFindings } from "./grade/list-findings";
import { listOperations } from "./grade/list-operations";
import { scoreDocument } from "./grade/score-document";
import { startGrade } from "./grade/start-grade";
import { HISTORY_USE_CASES } from "./history/use-cases";
import { METERING_USE_CASES } from "./metering/use-cases";
import { RUN_USE_CASES } from "./monitor-runs/use-cases";
import { MONITOR_USE_CASES } from "./monitors/use-cases";
import { OUTCOME_USE_CASES } from "./outcomes/use-cases";
import { getExchange } from "./receipts/get-exchange";
import { getReceipt } from "./receipts/get-receipt";
import { getReceiptResult } from "./receipts/get-receipt-result";
import { listReceipts } from "./receipts/list-receipts";
import { SUITE_USE_CASES } from "./suites/use-cases";

/** Every use case. One that is listed here is a tRPC procedure, and can be called by name from a page. */
export const USE_CASES = [
  ...AGENT_USE_CASES,
  startGrade,
  scoreDocument,
  followRun,
  getHostReport,
  getReport,
  listFindings,
  listOperations,
  getFixes,
  deleteReport,
  compareReports,
  listReceipts,
  getReceipt,
  getReceiptResult,
  getExchange,
  ...ACCOUNT_USE_CASES,
  ...SUITE_USE_CASES,
  ...MONITOR_USE_CASES,
  ...RUN_USE_CASES,
  ...ALERT_USE_CASES,
  ...HISTORY_USE_CASES,
  ...DASHBOARD_USE_CASES,
  ...EFFECT_USE_CASES,
  ...OUTCOME_USE_CASES,
  ...METERING_USE_CASES,
  ...BILLING_USE_CASES,
] as const;

export type UseCases = { [Each in (typeof USE_CASES)[number] as Each["name"]]: Each };

export const useCasesByName = Object.fromEntries(USE_CASES.map((useCase) => [useCase.name, useCase])) as UseCases;
