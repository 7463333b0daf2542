"use client";

import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

export function DeleteSuite({ digest }: { digest: string }) {
  const { busy, error, run } = useAction();

  async function remove() {
    if (!confirm("Delete this version? The receipts of its runs stay.")) return;
    await api.deleteSuite.mutate({ digest });
    location.replace("/dashboard/suites");
  }

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <Button variant="danger" aria-disabled={busy} onClick={() => busy || run(remove)}>
        Delete this version
      </Button>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
