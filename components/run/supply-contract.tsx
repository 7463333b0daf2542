"use client";

import { api } from "@/lib/trpc-client";
import { LineForm } from "./line-form";

export function SupplyContract({ target }: { target: string }) {
  return (
    <LineForm
      label="The contract's address"
      placeholder="https://example.com/openapi.yaml"
      hint="This gives an unlisted report. A host's public page uses only a contract that the host publishes or links."
      verb="Grade"
      mode="live"
      begin={(url) => api.startGrade.mutate({ target, document: { url } })}
    />
  );
}
