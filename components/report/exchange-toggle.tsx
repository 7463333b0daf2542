"use client";

import { type ReactNode, useState } from "react";
import type { ExchangeView } from "@/lib/grade/views";
import { api } from "@/lib/trpc-client";
import { RecordedExchange } from "../receipt/recorded-exchange";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

const MOST_SHOWN = 3;

interface ExchangeToggleProps {
  receiptId: string;
  ids: string[];
  /** Takes the place of the usual label. */
  children?: ReactNode;
}

/** Fetches what was recorded when it is first opened. */
export function ExchangeToggle({ receiptId, ids, children }: ExchangeToggleProps) {
  const [views, setViews] = useState<ExchangeView[]>();
  const { busy, error, run } = useAction();

  async function load() {
    const shown = ids.slice(0, MOST_SHOWN);
    setViews(await Promise.all(shown.map((exchangeId) => api.getExchange.query({ receiptId, exchangeId }))));
  }

  return (
    <details className="exchange" onToggle={({ currentTarget }) => currentTarget.open && !views && run(load)}>
      <summary>{children ?? (ids.length > 1 ? "Recorded exchanges" : "Recorded exchange")}</summary>
      {busy && <p className="text-xs/6 text-muted">Loading…</p>}
      <ErrorText>{error}</ErrorText>
      {views?.map((view) => (
        <RecordedExchange key={view.exchange.id} view={view} />
      ))}
    </details>
  );
}
