"use client";

import { api } from "@/lib/trpc-client";
import { ActionButton } from "../account/action-button";

export function DeleteSuite({ digest }: { digest: string }) {
  return (
    <ActionButton
      label="Delete this version"
      variant="danger"
      question="Delete this version? The receipts of its runs stay."
      act={() => api.deleteSuite.mutate({ digest })}
      leaveFor="/dashboard/suites"
    />
  );
}
