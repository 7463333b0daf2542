"use client";

import { useId } from "react";
import { Button } from "./button";

interface ConfirmDialogProps {
  /** A question, and then what follows from a yes. */
  question: string;
  yes: string;
  onAnswer(agreed: boolean): void;
}

const show = (dialog: HTMLDialogElement | null) => dialog?.showModal();

/** Open for as long as it is rendered. */
export function ConfirmDialog({ question, yes, onAnswer }: ConfirmDialogProps) {
  const id = useId();
  const end = question.lastIndexOf("?") + 1;
  return (
    <dialog
      ref={show}
      aria-labelledby={id}
      onClose={({ currentTarget }) => onAnswer(currentTarget.returnValue === "yes")}
      className="m-auto w-[min(28rem,100%-2rem)] space-y-3 rounded-lg border border-edge bg-surface p-5 text-left text-ink backdrop:bg-paper/75"
    >
      <h2 id={id} className="font-serif text-2xl tracking-tight">
        {question.slice(0, end)}
      </h2>
      <p className="text-sm/6 text-muted">{question.slice(end)}</p>
      <div className="flex justify-end gap-2 pt-2">
        <Button onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}>Cancel</Button>
        <Button variant="danger" onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close("yes")}>
          {yes}
        </Button>
      </div>
    </dialog>
  );
}
