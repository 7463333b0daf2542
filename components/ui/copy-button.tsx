"use client";

import { useEffect, useState } from "react";
import { Button, type ButtonLook } from "./button";
import { cx } from "./cx";

interface CopyButtonProps extends ButtonLook {
  /** A function when the text has to be fetched first. */
  text: string | (() => Promise<string>);
  label?: string;
  /** What is copied, for a screen reader, where the label alone would not say. */
  what?: string;
}

const OUTCOME_SHOWN_MS = 2000;

export function CopyButton({ text, label = "Copy", what, ...look }: CopyButtonProps) {
  const [outcome, setOutcome] = useState("");

  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(""), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    try {
      // Safari allows a write only during the click, so text that is still on its way goes in as a promise.
      if (typeof text === "string") await navigator.clipboard.writeText(text);
      else await navigator.clipboard.write([new ClipboardItem({ "text/plain": text().then(plainBlob) })]);
      setOutcome("Copied");
    } catch {
      setOutcome("Not copied");
    }
  }

  return (
    <Button onClick={copy} aria-label={what && `${label} ${what}`} {...look}>
      <span className="grid whitespace-nowrap *:col-start-1 *:row-start-1">
        <span className={cx(outcome && "opacity-0")}>{label}</span>
        <span aria-live="polite">{outcome}</span>
      </span>
    </Button>
  );
}

const plainBlob = (text: string) => new Blob([text], { type: "text/plain" });
