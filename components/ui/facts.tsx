import type { ReactNode } from "react";

export function Facts({ children }: { children: ReactNode }) {
  return <dl className="facts">{children}</dl>;
}

/** A fact with no value is left out. */
export function Fact({ name, mono, children }: { name: string; mono?: boolean; children?: ReactNode }) {
  if (!children && children !== 0) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd className={mono ? "font-mono text-[0.8125rem]/5" : undefined}>{children}</dd>
    </>
  );
}
