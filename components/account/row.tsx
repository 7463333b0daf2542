import type { ReactNode } from "react";

interface RowProps {
  title: string;
  tags?: (string | false)[];
  detail?: ReactNode;
  /** On a line of its own. */
  below?: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

export const Rows = ({ label, children }: { label: string; children: ReactNode }) => (
  <ul aria-label={label} className="divide-y rounded-lg border bg-surface">
    {children}
  </ul>
);

export function Row({ title, tags = [], detail, below, children }: RowProps) {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 py-3 text-sm sm:px-5">
      <div className="min-w-0 flex-1 basis-56">
        <p className="flex min-h-8 flex-wrap items-center gap-x-2 font-medium">
          {title}
          {tags.map(
            (tag) =>
              tag && (
                <span key={tag} className="tag">
                  {tag}
                </span>
              ),
          )}
        </p>
        {detail && <p className="text-muted">{detail}</p>}
      </div>
      <div className="flex flex-wrap gap-2">{children}</div>
      {below}
    </li>
  );
}
