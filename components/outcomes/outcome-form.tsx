"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { receiptPath } from "@/lib/grade/views";
import { type DraftedRequest, draftOf, requestOf } from "@/lib/outcome/draft";
import { api } from "@/lib/trpc-client";
import { ActionForm } from "../account/action-form";
import type { FormChoices } from "../monitors/form/monitor-form";
import type { SavedMonitor } from "../monitors/form/use-monitor-form";
import { ButtonLink } from "../ui/button";
import { Section } from "../ui/page";
import { MonitorSettings } from "./monitor-settings";
import { OutcomeVerdict } from "./outcome-verdict";
import { ProviderComparison } from "./provider-comparison";
import { RequestFields } from "./request-fields";

interface OutcomeFormProps {
  choices: FormChoices;
  privateNames: string[];
  /** The monitor that is being edited. */
  saved?: SavedMonitor;
}

/** The answer is shown below the request, which stays as typed, to be changed or made a monitor. */
export function OutcomeForm({ choices, privateNames, saved }: OutcomeFormProps) {
  const [start] = useState(() => draftOf(saved?.definition.outcome as DraftedRequest | undefined));
  const [draft, setDraft] = useState(start);
  const router = useRouter();

  async function resolve() {
    const outcome = await api.resolveVerifiedOutcome.mutate(requestOf(draft));
    // For the list of earlier outcomes.
    if (!saved) router.refresh();
    return (
      <div className="space-y-3">
        <OutcomeVerdict outcome={outcome} />
        <ProviderComparison outcome={outcome} />
        <ButtonLink href={receiptPath(outcome.receiptId)}>Open the receipt</ButtonLink>
      </div>
    );
  }

  return (
    <div className="space-y-10">
      <ActionForm label="Ask the providers" variant={saved ? "secondary" : "primary"} act={resolve}>
        <RequestFields draft={draft} privateNames={privateNames} onChange={setDraft} />
      </ActionForm>
      <Section
        id="monitor"
        title="As a monitor"
        note="It repeats the request above, charts its value and agreement, and is down while it is UNVERIFIED."
      >
        <MonitorSettings
          choices={choices}
          saved={saved}
          request={() => (saved && draft === start ? undefined : requestOf(draft))}
        />
      </Section>
    </div>
  );
}
