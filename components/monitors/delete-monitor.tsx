"use client";

import { useId, useRef } from "react";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

export function DeleteMonitor({ monitorId, name }: { monitorId: string; name: string }) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const { busy, error, run } = useAction();

  async function remove() {
    await api.deleteMonitor.mutate({ monitorId });
    location.replace("/dashboard");
  }

  return (
    <>
      <Button variant="danger" onClick={() => dialog.current?.showModal()}>
        Delete
      </Button>
      <dialog
        ref={dialog}
        aria-labelledby={id}
        className="m-auto w-[min(28rem,100%-2rem)] space-y-3 rounded-lg border border-edge bg-surface p-5 text-ink backdrop:bg-paper/75"
      >
        <h2 id={id} className="font-serif text-2xl tracking-tight">
          Delete {name}?
        </h2>
        <p className="text-sm/6 text-muted">
          Its history, incidents and receipts go with it, shared ones too. This cannot be undone.
        </p>
        <ErrorText>{error}</ErrorText>
        <div className="flex justify-end gap-2 pt-2">
          <Button onClick={() => dialog.current?.close()}>Keep it</Button>
          <Button variant="danger" aria-disabled={busy} onClick={() => busy || run(remove)}>
            Delete for good
          </Button>
        </div>
      </dialog>
    </>
  );
}
