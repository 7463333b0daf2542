"use client";

import { useRouter } from "next/navigation";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { ErrorText } from "../ui/field";
import { Notice } from "../ui/notice";
import { useAction } from "../ui/use-action";

/** For a member of the receipt's workspace. */
export function Sharing({ receiptId, shared, link }: { receiptId: string; shared: boolean; link: string }) {
  const router = useRouter();
  const { busy, error, run } = useAction();

  async function toggle() {
    await api.shareReceipt.mutate({ receiptId, shared: !shared });
    router.refresh();
  }

  return (
    <Notice status={shared ? "warning" : "info"}>
      <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
        <p role="status" className="min-w-0 flex-1 basis-80">
          <strong className="font-semibold">This run is {shared ? "shared" : "private"}.</strong>{" "}
          {shared
            ? "Anyone with its link can read it, with every request and reply in it."
            : "Only your workspace can open it. Sharing lets anyone with its link read it, with every request and reply."}
        </p>
        <div className="flex gap-2">
          {shared && <CopyButton size="sm" text={link} label="Copy the link" />}
          <Button size="sm" aria-disabled={busy} onClick={() => busy || run(toggle)}>
            {shared ? "Make it private" : "Share this run"}
          </Button>
        </div>
      </div>
      <ErrorText>{error}</ErrorText>
    </Notice>
  );
}
