import type { JsonObject } from "@/lib/json";
import { monitorPath } from "@/lib/monitors/dashboard";
import { definitionOf, patchOf, usualInterval } from "@/lib/monitors/draft";
import type { DraftedRequest } from "@/lib/outcome/draft";
import { api } from "@/lib/trpc-client";
import { ActionForm } from "../account/action-form";
import { MonthlyCost } from "../billing/monthly-cost";
import { AlertFields } from "../monitors/form/alert-fields";
import { TextField } from "../monitors/form/controls";
import { IntervalField } from "../monitors/form/interval-field";
import { MaintenanceFields } from "../monitors/form/maintenance-fields";
import type { FormChoices } from "../monitors/form/monitor-form";
import { type SavedMonitor, useMonitorForm } from "../monitors/form/use-monitor-form";
import { Card } from "../ui/card";

interface MonitorSettingsProps {
  choices: FormChoices;
  saved?: SavedMonitor;
  /** Undefined when it is as it was saved. */
  request(): DraftedRequest | undefined;
}

/** What makes a monitor of an outcome's request. */
export function MonitorSettings({ choices, saved, request }: MonitorSettingsProps) {
  const before: JsonObject = saved?.definition ?? {};
  const { form } = useMonitorForm(saved ? before : { every: usualInterval(choices.plan, "request") });

  async function save() {
    const outcome = request();
    const changes = { ...patchOf(before, definitionOf(form.draft, before)), outcome };
    const { id } = saved
      ? await api.updateMonitor.mutate({ monitorId: saved.id, ...changes })
      : await api.createMonitor.mutate({ ...changes, name: form.draft.name || (outcome?.goal ?? "") });
    location.assign(monitorPath(id));
  }

  return (
    <ActionForm label={saved ? "Save changes" : "Create monitor"} variant={saved ? "primary" : "secondary"} act={save}>
      <div className="grid gap-5 sm:grid-cols-3">
        <TextField form={form} name="name" label="Monitor's name" placeholder="Its goal, unless you give one" />
        <IntervalField form={form} plan={choices.plan} kindSeconds={choices.kindSeconds.outcome ?? 0} />
        <TextField form={form} name="tags" label="Tags" placeholder="production, rates" />
      </div>
      <MonthlyCost kind="outcome" every={form.draft.every} choices={choices} />
      <Card flush>
        <AlertFields form={form} kind="outcome" channels={choices.channels} />
        <MaintenanceFields form={form} />
      </Card>
    </ActionForm>
  );
}
