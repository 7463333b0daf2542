import type { ReactNode } from "react";
import { cx } from "./cx";
import { StatusMark } from "./status-mark";

const SURFACES = {
  info: "bg-sunken/60",
  pass: "border-good/30 bg-good-wash",
  warning: "border-fair/30 bg-fair-wash",
  fail: "border-bad/30 bg-bad-wash",
};

interface NoticeProps {
  status?: keyof typeof SURFACES;
  title?: string;
  children: ReactNode;
}

export function Notice({ status = "info", title, children }: NoticeProps) {
  return (
    <div className={cx("flex gap-3 rounded-lg border px-4 py-3 text-sm/6 sm:px-5", SURFACES[status])}>
      <StatusMark status={status} label="" className="mt-1" />
      <div className="min-w-0 flex-1">
        {title && <p className="font-semibold">{title}</p>}
        {children}
      </div>
    </div>
  );
}
