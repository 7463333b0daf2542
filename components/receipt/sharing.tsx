"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/trpc-client";
import { ActionButton } from "../account/action-button";
import { CopyButton } from "../ui/copy-button";
import { Notice } from "../ui/notice";

interface SharingProps {
  receiptId: string;
  shared: boolean;
  link: string;
}

/** `children` are further buttons for the same row. A `warning` is put as a question before sharing. */
export function ShareButtons({
  receiptId,
  shared,
  link,
  warning,
  children,
}: SharingProps & { warning?: string; children?: ReactNode }) {
  return (
    <div className="flex flex-wrap items-start gap-2">
      {shared && <CopyButton size="sm" text={link} label="Copy the link" />}
      <ActionButton
        label={shared ? "Make it private" : "Share this run"}
        question={shared ? undefined : warning}
        act={() => api.shareReceipt.mutate({ receiptId, shared: !shared })}
      />
      {children}
    </div>
  );
}

/** For a member of the receipt's workspace. */
export function Sharing(props: SharingProps) {
  const { shared } = props;
  return (
    <Notice status={shared ? "warning" : "info"}>
      <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
        <p role="status" className="min-w-0 flex-1 basis-80">
          <strong className="font-semibold">This run is {shared ? "shared" : "private"}.</strong>{" "}
          {shared
            ? "Anyone with its link can read it, with every request and reply in it."
            : "Only your workspace can open it. Sharing lets anyone with its link read it, with every request and reply."}
        </p>
        <ShareButtons {...props} />
      </div>
    </Notice>
  );
}
