"use client";

import { useState } from "react";
import { receiptPath } from "@/lib/grade/views";
import { formatInstant } from "@/lib/history/format";
import { api } from "@/lib/trpc-client";
import type { Demo } from "@/server/services/outcomes/run-demo";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { ErrorText } from "../ui/field";
import { StatusMark } from "../ui/status-mark";
import { useAction } from "../ui/use-action";
import { OutcomeVerdict } from "./outcome-verdict";
import { ProviderComparison } from "./provider-comparison";
import { RateCredit } from "./rate-credit";

function ReadBack({ readBack, receiptId, issuedAt }: Demo) {
  return (
    <Card className="flex flex-wrap items-center justify-between gap-x-8 gap-y-3 text-sm/6">
      <div className="min-w-0">
        <p className="font-medium">The stored receipt of {formatInstant(issuedAt)} UTC, read back and checked</p>
        <ul aria-label="The stored receipt" className="text-muted">
          {Object.entries(readBack).map(([name, { holds, detail }]) => (
            <li key={name} className="flex gap-2">
              <StatusMark status={holds === null ? "unknown" : holds ? "pass" : "fail"} className="mt-1" />
              <span className="min-w-0 break-words">{detail}</span>
            </li>
          ))}
        </ul>
      </div>
      <ButtonLink href={receiptPath(receiptId)}>Open the receipt</ButtonLink>
    </Card>
  );
}

/** Nothing is called until its button is pressed. */
export function OutcomeDemo({ demo, label }: { demo: "fixture" | "live"; label: string }) {
  const { busy, error, run } = useAction();
  const [shown, show] = useState<Demo>();
  const ask = async () => show(await api.runOutcomeDemo.mutate({ demo }));
  return (
    <>
      <Button variant="primary" aria-disabled={busy || undefined} onClick={() => busy || run(ask)}>
        {busy ? "Asking the providers…" : label}
      </Button>
      <div aria-live="polite" className="space-y-3">
        <ErrorText>{error}</ErrorText>
        {shown && <OutcomeVerdict outcome={shown.outcome} />}
      </div>
      {shown && (
        <>
          <ProviderComparison outcome={shown.outcome} />
          <ReadBack {...shown} />
          <RateCredit outcome={shown.outcome} />
        </>
      )}
    </>
  );
}
