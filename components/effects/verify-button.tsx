"use client";

import { useRouter } from "next/navigation";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";
import { newKey } from "./new-key";

export function VerifyButton({ id }: { id: string }) {
  const router = useRouter();
  const { busy, error, run } = useAction();

  async function verify() {
    await api.verifyEffect.mutate({ id, idempotency_key: newKey() });
    router.refresh();
  }

  return (
    <div className="max-w-sm space-y-2">
      <Button variant="primary" aria-disabled={busy} onClick={() => busy || run(verify)}>
        {busy ? "Reading…" : "Verify now"}
      </Button>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
