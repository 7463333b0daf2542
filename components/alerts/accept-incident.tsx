"use client";

import { useRouter } from "next/navigation";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

export function AcceptIncident({ incidentId }: { incidentId: string }) {
  const router = useRouter();
  const { busy, error, run } = useAction();
  async function accept() {
    await api.acceptIncident.mutate({ incidentId });
    router.refresh();
  }
  return (
    <div className="space-y-2">
      <Button variant="primary" disabled={busy} onClick={() => run(accept)}>
        Accept and close
      </Button>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
