"use client";

import { api } from "@/lib/trpc-client";
import { CopyButton } from "../ui/copy-button";

export function CopyFixes({ receiptId }: { receiptId: string }) {
  const fixes = async () => (await api.getFixes.query({ receiptId })).markdown;
  return <CopyButton text={fixes} label="Copy fixes for a coding agent" />;
}
