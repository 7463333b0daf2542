import type { ReactNode } from "react";
import { formatNumber } from "@/lib/format";
import { Disclosure } from "../ui/disclosure";
import { type Status, StatusMark } from "../ui/status-mark";

interface GroupProps {
  status: Status;
  title: string;
  count: number;
  open: boolean;
  /** List items. */
  children: ReactNode;
}

/** A counted list that folds away. */
export function Group({ status, title, count, open, children }: GroupProps) {
  const summary = (
    <span className="flex flex-1 items-center gap-3 font-medium">
      <StatusMark status={status} label="" />
      {title} <span className="font-normal text-muted">{formatNumber(count)}</span>
    </span>
  );
  return (
    <Disclosure open={open} summary={summary}>
      <ul className="divide-y border-t text-sm *:px-4 *:py-3 sm:*:px-5">{children}</ul>
    </Disclosure>
  );
}
