"use client";

import { api } from "@/lib/trpc-client";
import { ActionButton } from "../account/action-button";

export function DeleteMonitor({ monitorId, name }: { monitorId: string; name: string }) {
  return (
    <ActionButton
      label="Delete"
      size="md"
      variant="danger"
      question={`Delete ${name}? Its history, incidents and receipts go with it, shared ones too.`}
      act={() => api.deleteMonitor.mutate({ monitorId })}
      leaveFor="/dashboard"
    />
  );
}
