import { formatCount } from "@/lib/format";
import { type MaintenanceWindow, momentOf, WEEKDAYS } from "@/lib/monitors/maintenance";
import { Field, VERBATIM } from "../../ui/field";
import { Fold, type Form } from "./controls";
import { Rows } from "./rows";

interface WindowProps {
  window: MaintenanceWindow;
  change(part: Partial<MaintenanceWindow>): void;
}

const WEEKLY = { days: ["sun"], from: "02:00", to: "03:00" } satisfies MaintenanceWindow;
const ONCE = { days: undefined, from: "", to: "" };

/** A file may give 24:00, or a time with an offset, which the browser's controls cannot hold. */
function onClocksOf(zone: string | undefined, time: string): string {
  if (!/T.*(?:Z|[+-]\d\d:\d\d)$/.test(time)) return time.replace(/^(?=\d:)/, "0").replace(/^24:/, "00:");
  try {
    return new Date(momentOf(time)).toLocaleString("sv", { timeZone: zone ?? "UTC" }).replace(" ", "T");
  } catch {
    return "";
  }
}

function Days({ window: { days = [] }, change }: WindowProps) {
  const toggled = (day: string) => WEEKDAYS.filter((each) => days.includes(each) !== (each === day));
  return (
    <div className="col-span-full flex flex-wrap gap-x-4 gap-y-2">
      {WEEKDAYS.map((day) => (
        <label key={day} className="flex min-h-6 items-center gap-1.5 text-sm capitalize">
          <input
            type="checkbox"
            checked={days.includes(day)}
            onChange={() => change({ days: toggled(day) })}
            className="size-4 accent-ink"
          />
          {day}
        </label>
      ))}
    </div>
  );
}

function WindowControls({ window, name, change }: WindowProps & { name: string }) {
  const { days, timeZone } = window;
  return (
    <fieldset aria-label={name} className="grid min-w-0 flex-1 gap-3 rounded-md border p-3 sm:grid-cols-2">
      <Field label="Repeats">
        {(control) => (
          <select
            {...control}
            value={days ? "Weekly" : "Never"}
            onChange={() => change(days ? ONCE : WEEKLY)}
            className="control"
          >
            <option>Weekly</option>
            <option>Never</option>
          </select>
        )}
      </Field>
      <Field label="Time zone">
        {(control) => (
          <input
            {...control}
            {...VERBATIM}
            placeholder="UTC"
            value={timeZone ?? ""}
            onChange={({ target }) => change({ timeZone: target.value.trim() || undefined })}
            className="control"
          />
        )}
      </Field>
      {days && <Days window={window} change={change} />}
      {(["from", "to"] as const).map((end) => (
        <Field key={end} label={end === "from" ? "From" : "Until"}>
          {(control) => (
            <input
              {...control}
              type={days ? "time" : "datetime-local"}
              value={onClocksOf(timeZone, window[end])}
              onChange={({ target }) =>
                change({ [end]: end === "to" && target.value === "00:00" ? "24:00" : target.value })
              }
              className="control"
            />
          )}
        </Field>
      ))}
    </fieldset>
  );
}

export function MaintenanceFields({ form }: { form: Form }) {
  const { maintenance } = form.draft;
  return (
    <Fold title="Maintenance" gist={[maintenance.length > 0 ? formatCount(maintenance.length, "window") : "None"]}>
      <Rows
        legend="Times when it does not run, and so alerts nobody"
        noun="window"
        error={form.errors.maintenance}
        rows={maintenance}
        blank={(): MaintenanceWindow => ({ ...WEEKLY, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })}
        onChange={(rows) => form.change({ maintenance: rows })}
      >
        {(window, change, name) => <WindowControls window={window} name={name} change={change} />}
      </Rows>
    </Fold>
  );
}
