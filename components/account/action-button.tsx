"use client";

import { useRouter } from "next/navigation";
import { Button, type ButtonLook } from "../ui/button";
import { ErrorText } from "../ui/field";
import { useAction } from "../ui/use-action";

interface ActionButtonProps extends ButtonLook {
  label: string;
  /** What it acts on, for a screen reader. */
  what?: string;
  /** Asked first, for what cannot be undone. */
  question?: string;
  act(): Promise<unknown>;
}

/** Reads the page's data again once it has acted. */
export function ActionButton({ label, what, question, act, size = "sm", ...look }: ActionButtonProps) {
  const { busy, error, run } = useAction();
  const router = useRouter();

  function click() {
    if (!busy && (!question || window.confirm(question))) run(() => act().then(() => router.refresh()));
  }

  return (
    <div className="space-y-1">
      <Button
        onClick={click}
        aria-label={what && `${label} ${what}`}
        aria-disabled={busy || undefined}
        size={size}
        {...look}
      >
        {label}
      </Button>
      <ErrorText>{error}</ErrorText>
    </div>
  );
}
