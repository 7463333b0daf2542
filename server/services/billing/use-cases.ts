import { buyCredits, openPortal, refreshBilling, startUpgrade } from "./checkout";
import { getBilling, listInvoices } from "./get-billing";

export const BILLING_USE_CASES = [
  getBilling,
  listInvoices,
  startUpgrade,
  buyCredits,
  openPortal,
  refreshBilling,
] as const;
