"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button, type ButtonLook } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

interface ActionButtonProps extends ButtonLook {
  label: string;
  /** What it acts on, for a screen reader. */
  what?: string;
  /** Asked first, for what cannot be undone. */
  question?: string;
  act(): Promise<unknown>;
  /** Where to go afterwards, when it takes away what the page shows. */
  leaveFor?: string;
}

/** Reads the page's data again once it has acted. */
export function ActionButton({ label, what, question, act, leaveFor, size = "sm", ...look }: ActionButtonProps) {
  const { busy, error, run } = useAction();
  const [asking, setAsking] = useState(false);
  const router = useRouter();

  function answer(agreed: boolean) {
    setAsking(false);
    if (agreed) run(() => act().then(() => (leaveFor ? location.replace(leaveFor) : router.refresh())));
  }

  return (
    <div className="flex flex-col items-start gap-1">
      <Button
        onClick={() => busy || (question ? setAsking(true) : answer(true))}
        aria-label={what && `${label} ${what}`}
        aria-disabled={busy || undefined}
        size={size}
        {...look}
      >
        {label}
      </Button>
      <ErrorText>{error}</ErrorText>
      {asking && question && (
        <ConfirmDialog question={question} yes={`Yes, ${label.toLowerCase()}`} onAnswer={answer} />
      )}
    </div>
  );
}
