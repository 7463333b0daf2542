import type { ReactNode } from "react";

/** `action` is the next step, which every empty state shows. */
export function EmptyState({ title, action, children }: { title: string; action: ReactNode; children?: ReactNode }) {
  return (
    <div className="flex flex-col items-center gap-1 px-6 py-10 text-center">
      <p className="font-serif text-xl">{title}</p>
      {children && <p className="max-w-md text-sm text-muted">{children}</p>}
      <div className="mt-3">{action}</div>
    </div>
  );
}
