import type { ComponentProps } from "react";
import { cx } from "./cx";

/** `flush` is for rows that bring their own padding; a rule is drawn between them. */
export function Card({ flush, className, ...rest }: { flush?: boolean } & ComponentProps<"div">) {
  const inside = flush ? "divide-y overflow-clip" : "p-4 sm:p-5";
  return <div className={cx("min-w-0 rounded-lg border bg-surface", inside, className)} {...rest} />;
}
