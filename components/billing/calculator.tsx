"use client";

import { useState } from "react";
import { PLANS } from "@/lib/plans";
import { DEFAULT_CEILING, monthlyCost, type WorkKind } from "@/lib/prices";
import { everyText } from "../monitors/every";
import { Card } from "../ui/card";
import { Field } from "../ui/field";
import { money, wholeMoney } from "./money";

const INTERVALS = [30, 60, 300, 900, 3600, 6 * 3600, 86_400];
const MOST = 10_000_000;

const MONITORS = [
  { kind: "request", title: "Request monitors", count: "20", everySeconds: 60 },
  { kind: "suite", title: "Suite monitors", count: "0", everySeconds: 3600 },
  { kind: "grade", title: "Grade monitors", count: "0", everySeconds: 86_400 },
] as const;

const ON_REQUEST = { outcome: "Outcomes a month", effect: "Effects a month", suite: "Suite runs a month" };

const countOf = (typed = "") => Math.min(MOST, Math.max(0, Math.floor(Number(typed) || 0)));

function CountField({ label, value, onChange }: { label: string; value: string; onChange(typed: string): void }) {
  return (
    <Field label={label}>
      {(control) => (
        <input
          type="number"
          min={0}
          max={MOST}
          className="control"
          value={value}
          onChange={(event) => onChange(event.target.value)}
          {...control}
        />
      )}
    </Field>
  );
}

function Estimate({ monitors = [], runs }: Parameters<typeof monthlyCost>[1]) {
  const running = monitors.filter(({ count }) => count);
  const fitsFree =
    running.reduce((sum, { count = 0 }) => sum + count, 0) <= PLANS.free.monitors &&
    running.every(({ everySeconds }) => everySeconds >= PLANS.free.minSeconds) &&
    monthlyCost("free", { monitors, runs }).uncovered === 0;
  const plan = fitsFree ? "free" : "pro";
  const { fee, usage, included, metered, total } = monthlyCost(plan, { monitors, runs });
  const lines = { "Monthly fee": money(fee), Usage: money(usage), "Included in the plan": `−${money(included)}` };
  return (
    <div role="status" aria-label="Estimate" className="space-y-4 bg-sunken/60 p-4 sm:p-5">
      <div>
        <p className="eyebrow">On {PLANS[plan].title}</p>
        <p className="mt-1 text-muted">
          <span className="font-serif text-4xl text-ink">{money(total)}</span> a month
        </p>
      </div>
      <dl className="space-y-1 text-sm tabular-nums">
        {Object.entries(lines).map(([name, amount]) => (
          <div key={name} className="flex justify-between gap-4">
            <dt className="text-muted">{name}</dt>
            <dd>{amount}</dd>
          </div>
        ))}
      </dl>
      {metered > DEFAULT_CEILING && (
        <p className="text-sm">
          You would have to raise the ceiling from {wholeMoney(DEFAULT_CEILING)} to {money(metered)} or more.
        </p>
      )}
    </div>
  );
}

/** `kindSeconds` is the shortest interval of each kind of monitor. */
export function Calculator({ kindSeconds }: { kindSeconds: Record<string, number> }) {
  const [rows, setRows] = useState<{ kind: WorkKind; title: string; count: string; everySeconds: number }[]>([
    ...MONITORS,
  ]);
  const [runs, setRuns] = useState<Record<string, string>>({});
  const change = (kind: WorkKind, changes: object) =>
    setRows(rows.map((row) => (row.kind === kind ? { ...row, ...changes } : row)));
  return (
    <Card flush className="grid md:grid-cols-[1fr_19rem] md:divide-x md:divide-y-0">
      <div className="space-y-5 p-4 sm:p-5">
        {rows.map(({ kind, title, count, everySeconds }) => (
          <fieldset key={kind} aria-label={title} className="grid grid-cols-2 gap-4">
            <CountField label={title} value={count} onChange={(typed) => change(kind, { count: typed })} />
            <Field label="How often">
              {(control) => (
                <select
                  className="control"
                  value={everySeconds}
                  onChange={(event) => change(kind, { everySeconds: Number(event.target.value) })}
                  {...control}
                >
                  {INTERVALS.filter((seconds) => seconds >= (kindSeconds[kind] ?? 0)).map((seconds) => (
                    <option key={seconds} value={seconds}>
                      {everyText(seconds)}
                    </option>
                  ))}
                </select>
              )}
            </Field>
          </fieldset>
        ))}
        <div className="grid gap-4 border-t pt-5 sm:grid-cols-3">
          {Object.entries(ON_REQUEST).map(([kind, label]) => (
            <CountField
              key={kind}
              label={label}
              value={runs[kind] ?? "0"}
              onChange={(typed) => setRuns({ ...runs, [kind]: typed })}
            />
          ))}
        </div>
      </div>
      <Estimate
        monitors={rows.map((row) => ({ ...row, count: countOf(row.count) }))}
        runs={Object.fromEntries(Object.entries(runs).map(([kind, typed]) => [kind, countOf(typed)]))}
      />
    </Card>
  );
}
