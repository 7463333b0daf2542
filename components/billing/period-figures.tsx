import type { ReactNode } from "react";
import { formatDate } from "@/lib/format";
import { PLAN_PRICES } from "@/lib/prices";
import type { Usage } from "@/server/services/metering/get-usage";
import { Meter } from "../charts/meter";
import { Card } from "../ui/card";
import { CeilingForm, CreditButtons } from "./actions";
import { money, wholeMoney } from "./money";

interface FigureProps {
  title: string;
  micros: number;
  /** Draws a bar. */
  of?: number | null;
  children: ReactNode;
}

function Figure({ title, micros, of, children }: FigureProps) {
  return (
    <Card className="space-y-2">
      <h3 className="text-sm text-muted">{title}</h3>
      <p className="font-serif text-3xl">{money(micros)}</p>
      {of ? <Meter value={Math.min(100, (100 * micros) / of)} tone="neutral" /> : null}
      <div className="space-y-4 text-sm text-muted">{children}</div>
    </Card>
  );
}

function paceText({ state, forecast: { stopsAt }, periodEnd }: Usage): string {
  if (state === "stopped") return "Paid work has stopped.";
  return stopsAt
    ? `At this pace, paid work stops on ${formatDate(stopsAt)}.`
    : `by ${formatDate(periodEnd)}, at this pace.`;
}

export function PeriodFigures({ usage }: { usage: Usage }) {
  const { plan, subscribed, allowance, used, ceiling, forecast } = usage;
  const hasMeter = PLAN_PRICES[plan].metered;
  return (
    <div className={hasMeter ? "grid gap-4 sm:grid-cols-3" : "grid gap-4 sm:grid-cols-2"}>
      <Figure title="Included usage" micros={used.allowance} of={allowance}>
        of {wholeMoney(allowance)}
        {used.credits > 0 && `, then ${money(used.credits)} from credit`}
      </Figure>
      {hasMeter && (
        <Figure title="Metered usage" micros={used.meter} of={ceiling}>
          {ceiling === null ? "with no ceiling" : `of the ceiling of ${wholeMoney(ceiling)}`}
          {!subscribed && "; it is not charged"}
        </Figure>
      )}
      <Figure title="Forecast of all usage" micros={forecast.total}>
        {paceText(usage)}
        {subscribed && ` The next invoice would have ${money(forecast.meter)} of metered usage.`}
      </Figure>
    </div>
  );
}

export function Limits({ usage: { plan, ceiling, subscribed, credits }, sells }: { usage: Usage; sells: boolean }) {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Card className="space-y-4">
        <h3 className="font-semibold">Ceiling</h3>
        {PLAN_PRICES[plan].metered ? (
          <>
            <p className="text-sm text-muted">
              The most metered usage in a period. At the ceiling, monitors and paid work wait until you raise it or the
              period turns. An API key can have{" "}
              <a href="/dashboard/keys" className="link">
                a lower one
              </a>
              .
            </p>
            <CeilingForm ceiling={ceiling} subscribed={subscribed} />
          </>
        ) : (
          <p className="text-sm text-muted">
            This plan has no meter. When its included usage and any credit are gone, paid work waits for the next month.
          </p>
        )}
      </Card>
      <Card className="space-y-4">
        <h3 className="font-semibold">Credit: {money(credits)}</h3>
        <p className="text-sm text-muted">
          Prepaid credit is used after the included usage and before the meter. It does not expire.
          {!sells && " This server sells none."}
        </p>
        {sells && <CreditButtons />}
      </Card>
    </div>
  );
}
