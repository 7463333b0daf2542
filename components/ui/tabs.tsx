"use client";

import { type KeyboardEvent, type ReactNode, useId, useState } from "react";

interface TabsProps {
  label: string;
  tabs: { title: string; panel: ReactNode }[];
}

/** Every panel stays mounted, so that what was typed in one survives a look at another. */
export function Tabs({ label, tabs }: TabsProps) {
  const id = useId();
  const [selected, select] = useState(0);

  function move(event: KeyboardEvent) {
    const moves: Record<string, number> = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 };
    const to = moves[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (to + tabs.length) % tabs.length;
    select(next);
    document.getElementById(`${id}-tab-${next}`)?.focus();
  }

  return (
    <div className="min-w-0">
      <div role="tablist" aria-label={label} onKeyDown={move} className="flex flex-wrap gap-x-5 border-b sm:gap-x-7">
        {tabs.map(({ title }, index) => (
          <button
            key={title}
            type="button"
            role="tab"
            id={`${id}-tab-${index}`}
            aria-controls={`${id}-panel-${index}`}
            aria-selected={index === selected}
            tabIndex={index === selected ? 0 : -1}
            onClick={() => select(index)}
            className="-mb-px min-h-10 min-w-6 cursor-pointer border-b-2 border-transparent text-sm font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {title}
          </button>
        ))}
      </div>
      {tabs.map(({ title, panel }, index) => (
        <div
          key={title}
          role="tabpanel"
          id={`${id}-panel-${index}`}
          aria-labelledby={`${id}-tab-${index}`}
          hidden={index !== selected}
          className="pt-5"
        >
          {panel}
        </div>
      ))}
    </div>
  );
}
