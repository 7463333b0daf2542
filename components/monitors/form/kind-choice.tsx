import type { FormKind } from "@/lib/monitors/draft";

const KINDS = [
  { kind: "request", title: "One request", text: "Is it up, fast, and still the same shape?" },
  { kind: "grade", title: "A full grade", text: "Does the whole API still keep its contract?" },
  { kind: "suite", title: "A suite", text: "Does each step of a workflow still pass?" },
] as const;

export function KindChoice({ chosen, onChange }: { chosen: string; onChange(kind: FormKind): void }) {
  return (
    <fieldset>
      <legend className="mb-1.5 text-sm font-medium">What to check</legend>
      <div className="grid gap-2 sm:grid-cols-3">
        {KINDS.map(({ kind, title, text }) => (
          <label
            key={kind}
            className="flex cursor-pointer gap-3 rounded-md border border-edge/60 bg-surface px-3 py-2.5 text-sm has-checked:border-ink"
          >
            <input
              type="radio"
              name="kind"
              checked={kind === chosen}
              onChange={() => onChange(kind)}
              className="mt-0.5 size-4 shrink-0 accent-ink"
            />
            <span>
              <span className="block font-medium">{title}</span> <span className="text-muted">{text}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
