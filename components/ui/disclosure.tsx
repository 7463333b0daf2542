import type { ComponentProps, ReactNode } from "react";

/** A row of a flush card that opens with no JavaScript. */
export function Disclosure({ summary, children, ...rest }: { summary: ReactNode } & ComponentProps<"details">) {
  return (
    <details className="disclosure" {...rest}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
