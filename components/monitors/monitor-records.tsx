import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { Ticked } from "../ui/ticked";
import { DeleteMonitor } from "./delete-monitor";

function Offer({ title, text, children }: { title: string; text: string; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-x-8 gap-y-3 p-4 sm:px-5">
      <div className="min-w-0 flex-1 basis-80 text-sm/6">
        <h3 className="font-medium">{title}</h3>
        <p className="text-muted">
          <Ticked>{text}</Ticked>
        </p>
      </div>
      {children}
    </div>
  );
}

export function MonitorRecords({ monitorId, name, hasRun }: { monitorId: string; name: string; hasRun: boolean }) {
  return (
    <Section id="records" title="Keep or delete">
      <Card flush>
        {hasRun && (
          <Offer
            title="Verifiable history"
            text="Every receipt, each naming the one before. Offline, `assay rejudge` finds a run that was changed, removed or reordered."
          >
            <ButtonLink href={`/api/export/monitors/${monitorId}/history`} download>
              Download the history
            </ButtonLink>
          </Offer>
        )}
        <Offer title="Delete this monitor" text="To stop it and keep its history, pause it instead.">
          <DeleteMonitor monitorId={monitorId} name={name} />
        </Offer>
      </Card>
    </Section>
  );
}
