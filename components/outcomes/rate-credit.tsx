import type { OutcomeResult } from "@/lib/outcome/result";

/** The terms of that provider's keyless address ask for this link wherever its rates are shown. */
export function RateCredit({ outcome }: { outcome: OutcomeResult }) {
  if (!outcome.providers.some(({ resolvedOrigin }) => resolvedOrigin === "https://open.er-api.com")) return null;
  return (
    <p className="text-sm text-muted">
      <a href="https://www.exchangerate-api.com" className="link">
        Rates By Exchange Rate API
      </a>
    </p>
  );
}
