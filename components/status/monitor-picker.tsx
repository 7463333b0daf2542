import { useState } from "react";
import { MAX_STATUS_MONITORS, type StatusPage } from "@/lib/history/status-page";
import { Button } from "../ui/button";
import { Field } from "../ui/field";

export type Choice = { id: string; name: string };
type Shown = StatusPage["monitors"];

interface MonitorPickerProps {
  choices: Choice[];
  shown: Shown;
  onChange(shown: Shown): void;
}

const MOST_OFFERED = 12;

/** A monitor that is named by its address is offered no name, so that the address is never published unread. */
const publicName = (name: string) => (/\w[.:/]+\w/.test(name) ? "" : name.slice(0, 80));

export function MonitorPicker({ choices, shown, onChange }: MonitorPickerProps) {
  const [search, setSearch] = useState("");
  const left = choices.filter(({ id }) => !shown.some(({ monitorId }) => monitorId === id));
  const found = left.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const full = shown.length >= MAX_STATUS_MONITORS;

  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="text-sm font-medium">Monitors</legend>
      <p className="text-sm text-muted">
        Visitors see only the names given here: never an address, a reply or a receipt.
      </p>
      {shown.map((monitor, index) => {
        const own = choices.find(({ id }) => id === monitor.monitorId)?.name;
        const others = shown.toSpliced(index, 1);
        return (
          <div
            key={monitor.monitorId}
            className="grid grid-cols-[minmax(0,1fr)_auto_auto] items-end gap-1 rounded-md border p-3"
          >
            <Field label={`Public name of ${own}`}>
              {(control) => (
                <input
                  required
                  maxLength={80}
                  className="control"
                  value={monitor.name}
                  onChange={({ target }) => onChange(shown.with(index, { ...monitor, name: target.value }))}
                  {...control}
                />
              )}
            </Field>
            <Button
              variant="quiet"
              aria-label={`Move up ${own}`}
              disabled={index === 0}
              onClick={() => onChange(others.toSpliced(index - 1, 0, monitor))}
            >
              ↑
            </Button>
            <Button variant="quiet" aria-label={`Remove ${own}`} onClick={() => onChange(others)}>
              Remove
            </Button>
          </div>
        );
      })}
      {(left.length > MOST_OFFERED || search) && (
        <Field label="Find a monitor">
          {(control) => (
            <input
              type="search"
              className="control"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
              {...control}
            />
          )}
        </Field>
      )}
      <div className="flex flex-wrap items-center gap-2 text-sm text-muted">
        {full
          ? `A page shows ${MAX_STATUS_MONITORS} monitors at most.`
          : found.slice(0, MOST_OFFERED).map(({ id, name }) => (
              <Button
                key={id}
                size="sm"
                className="max-w-full text-ink"
                onClick={() => onChange([...shown, { monitorId: id, name: publicName(name) }])}
              >
                Add {name}
              </Button>
            ))}
        {search && found.length === 0 && "No other monitor has that in its name."}
      </div>
    </fieldset>
  );
}
