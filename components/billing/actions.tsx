"use client";

import { useRouter } from "next/navigation";
import { CREDIT_PACKS, MAX_CEILING, MICROS_PER_DOLLAR, microsOf } from "@/lib/prices";
import { api } from "@/lib/trpc-client";
import { ActionForm, TextField } from "../account/action-form";
import { Button, type ButtonLook } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { money, wholeMoney } from "./money";

/** It is not left busy, since the browser's Back button may show this very page again. */
function StripeButton({ label, open, variant }: { label: string; open(): Promise<{ url: string }> } & ButtonLook) {
  const { busy, error, run } = useAction();
  const go = async () => window.location.assign((await open()).url);
  return (
    <div className="space-y-1">
      <Button variant={variant} aria-disabled={busy || undefined} onClick={() => busy || run(go)}>
        {label}
      </Button>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}

export const UpgradeButton = () => (
  <StripeButton label="Upgrade to Pro" variant="primary" open={() => api.startUpgrade.mutate({})} />
);

export const PortalButton = ({ label }: { label: string }) => (
  <StripeButton label={label} open={() => api.openPortal.mutate({})} />
);

export const CreditButtons = () => (
  <div className="flex flex-wrap gap-2">
    {CREDIT_PACKS.map((micros) => (
      <StripeButton key={micros} label={`Buy ${wholeMoney(micros)}`} open={() => api.buyCredits.mutate({ micros })} />
    ))}
  </div>
);

/** With a subscription there is always a ceiling, so it cannot be left empty. */
export function CeilingForm({ ceiling, subscribed }: { ceiling: number | null; subscribed: boolean }) {
  const router = useRouter();
  async function act(value: (name: string) => string) {
    const chosen = value("ceiling") === "" ? null : microsOf(Number(value("ceiling")));
    await api.setCeiling.mutate({ ceiling: chosen });
    router.refresh();
    return <p className="text-sm">{chosen === null ? "There is no ceiling." : `The ceiling is ${money(chosen)}.`}</p>;
  }
  return (
    <ActionForm label="Set the ceiling" variant="secondary" act={act} row>
      <TextField
        label="Dollars a month"
        name="ceiling"
        type="number"
        required={subscribed}
        min={0}
        max={MAX_CEILING / MICROS_PER_DOLLAR}
        step="any"
        placeholder={subscribed ? undefined : "None"}
        defaultValue={ceiling === null ? "" : ceiling / MICROS_PER_DOLLAR}
      />
    </ActionForm>
  );
}
