import { useState } from "react";
import type { JsonObject } from "@/lib/json";
import { monitorPath } from "@/lib/monitors/dashboard";
import { type Draft, definitionOf, draftOf, patchOf } from "@/lib/monitors/draft";
import { api } from "@/lib/trpc-client";
import { type Errors, errorsOf } from "./faults";

export type Trial = Awaited<ReturnType<typeof api.tryMonitor.mutate>>;

export interface SavedMonitor {
  id: string;
  kind: string;
  definition: JsonObject;
}

/** All that decides what a run finds. A trial holds for as long as this stays the same. */
const callOf = ({ name, every, tags, maintenance, alerts, ...call }: Draft) => JSON.stringify(call);

export function useMonitorForm(start: JsonObject, given?: SavedMonitor) {
  // As it was when the form opened: against a later one, what someone else changed would seem to be undone here.
  const [saved] = useState(given);
  const [draft, setDraft] = useState(() => draftOf(start));
  const [errors, setErrors] = useState<Errors>({});
  const [busy, setBusy] = useState<"trying" | "saving">();
  const [tried, setTried] = useState<{ call: string; trial: Trial }>();
  const isFresh = tried?.call === callOf(draft);

  function change(part: Partial<Draft>) {
    setDraft((before) => ({ ...before, ...part }));
  }

  async function attempt(doing: NonNullable<typeof busy>, action: (definition: JsonObject) => Promise<void>) {
    if (busy) return;
    setBusy(doing);
    setErrors({});
    try {
      await action(definitionOf(draft, saved?.definition));
    } catch (error) {
      setErrors(errorsOf(error));
      setBusy(undefined);
    }
  }

  const tryIt = () =>
    attempt("trying", async (definition) => {
      setTried({ call: callOf(draft), trial: await api.tryMonitor.mutate(definition) });
      setBusy(undefined);
    });

  // It stays busy until the next page has come, so that a second click saves nothing twice.
  const save = () =>
    attempt("saving", async (definition) => {
      const { id } = saved
        ? await api.updateMonitor.mutate({ monitorId: saved.id, ...patchOf(saved.definition, definition) })
        : await api.createMonitor.mutate({ ...definition, name: String(definition.name) });
      location.replace(monitorPath(id));
    });

  const isTried = isFresh || (saved !== undefined && callOf(draft) === callOf(draftOf(saved.definition)));
  return { form: { draft, errors, change }, busy, trial: tried?.trial, isFresh, isTried, tryIt, save };
}
