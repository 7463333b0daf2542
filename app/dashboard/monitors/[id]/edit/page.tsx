import type { Metadata } from "next";
import { MonitorForm } from "@/components/monitors/form/monitor-form";
import { OutcomeForm } from "@/components/outcomes/outcome-form";
import { Page, PageHeader } from "@/components/ui/page";
import { call } from "@/server/runtime/call";
import { DEFINITION_FIELDS, KIND_FIELDS } from "@/server/services/monitors/definition";
import { monitorKind } from "@/server/services/monitors/kinds/kinds";
import { privateNames } from "../../../outcomes/private-names";
import { formChoices } from "../../form-choices";

export const metadata: Metadata = { title: "Edit a monitor" };

export default async function EditMonitorPage({ params }: { params: Promise<{ id: string }> }) {
  const [monitor, choices] = await Promise.all([call("getMonitor", { monitorId: (await params).id }), formChoices()]);
  // Every monitor is shown with a `target`, but only some kinds are defined with one.
  const own = monitorKind(monitor.kind).fields.shape;
  const isDefining = (field: string) => (field in KIND_FIELDS ? field in own : field in DEFINITION_FIELDS);
  const definition = Object.fromEntries(Object.entries(monitor).filter(([field]) => isDefining(field)));
  return (
    <Page narrow>
      <div className="space-y-8">
        <PageHeader eyebrow={`Edit this ${monitor.kind} monitor`} title={monitor.name}>
          Its history is kept. After a change to what it sends or expects, runs are not compared with earlier ones.
        </PageHeader>
        {monitor.kind === "outcome" ? (
          <OutcomeForm
            saved={{ id: monitor.id, kind: monitor.kind, definition }}
            choices={choices}
            privateNames={await privateNames()}
          />
        ) : (
          <MonitorForm
            start={definition}
            saved={{ id: monitor.id, kind: monitor.kind, definition }}
            choices={choices}
          />
        )}
      </div>
    </Page>
  );
}
