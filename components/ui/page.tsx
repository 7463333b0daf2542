import type { ReactNode } from "react";
import { cx } from "./cx";

export const PAGE_WIDTH = "mx-auto w-full max-w-5xl px-4 sm:px-6";

export function Page({ narrow, children }: { narrow?: boolean; children: ReactNode }) {
  return (
    <div className={cx(PAGE_WIDTH, "py-8 sm:py-12")}>
      <div className={cx("space-y-10 sm:space-y-12", narrow && "mx-auto max-w-3xl")}>{children}</div>
    </div>
  );
}

interface PageHeaderProps {
  eyebrow?: ReactNode;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ eyebrow, title, actions, children }: PageHeaderProps) {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-8 gap-y-4">
      <div className="min-w-0 flex-1 basis-96">
        {eyebrow && <p className="eyebrow mb-2">{eyebrow}</p>}
        <h1 className="line-clamp-4 font-serif text-3xl/tight tracking-tight sm:text-[2.6rem]/tight">{title}</h1>
        {children && <div className="mt-2 max-w-2xl text-muted">{children}</div>}
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </header>
  );
}

interface SectionProps {
  id: string;
  title: string;
  note?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, note, actions, children }: SectionProps) {
  return (
    <section id={id} aria-labelledby={`${id}-title`} className="min-w-0 space-y-4">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <div className={cx("min-w-0", Boolean(note) && "flex-1 basis-96")}>
          <h2 id={`${id}-title`} className="font-serif text-2xl tracking-tight">
            {title}
          </h2>
          {note && <p className="mt-1 max-w-3xl text-sm text-muted">{note}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}
