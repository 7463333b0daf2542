"use client";

import { useRouter } from "next/navigation";
import { formatMicros, MAX_CEILING, MICROS_PER_DOLLAR, microsOf } from "@/lib/prices";
import { api } from "@/lib/trpc-client";
import { ActionForm, TextField } from "../account/action-form";
import type { Answer } from "../account/types";

type KeyCeilingProps = Pick<Answer<"listKeys">[number], "id" | "name" | "spent" | "ceiling" | "revocable">;

export function KeyCeiling({ id, name, spent, ceiling, revocable }: KeyCeilingProps) {
  const router = useRouter();
  const limit = ceiling === null ? "with no ceiling of its own" : `of its ceiling of ${formatMicros(ceiling)}`;
  const summary = `Has used ${formatMicros(spent)} this period, ${limit}`;
  if (!revocable) return <p className="w-full text-muted">{summary}</p>;

  async function act(value: (name: string) => string) {
    const typed = value("ceiling");
    await api.setKeyCeiling.mutate({ keyId: id, ceiling: typed === "" ? null : microsOf(Number(typed)) });
    router.refresh();
    return <p>{typed === "" ? "The ceiling is removed." : "The ceiling is set."}</p>;
  }
  return (
    <details className="w-full">
      <summary className="cursor-pointer py-1 text-muted hover:text-ink">{summary}</summary>
      <div className="mt-2 max-w-md pb-1">
        <ActionForm label="Set ceiling" variant="secondary" act={act} row>
          <TextField
            label={`Ceiling of ${name}, in dollars a month`}
            name="ceiling"
            type="number"
            required={false}
            min={0}
            max={MAX_CEILING / MICROS_PER_DOLLAR}
            step="any"
            placeholder="None"
            defaultValue={ceiling === null ? "" : ceiling / MICROS_PER_DOLLAR}
          />
        </ActionForm>
      </div>
    </details>
  );
}
