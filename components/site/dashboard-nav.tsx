"use client";

import { usePathname } from "next/navigation";
import { cx } from "../ui/cx";

const place = (path: string, title: string) => ({ href: `/dashboard${path}`, title });

const GROUPS = [
  {
    title: "Monitoring",
    places: [
      place("", "Monitors"),
      place("/incidents", "Incidents"),
      place("/channels", "Channels"),
      place("/status-pages", "Status pages"),
    ],
  },
  {
    title: "Verification",
    places: [
      place("/suites", "Suites"),
      place("/outcomes", "Outcomes"),
      place("/effects", "Effects"),
      place("/receipts", "Receipts"),
    ],
  },
  {
    title: "Settings",
    places: [
      place("/keys", "API keys"),
      place("/credentials", "Credentials"),
      place("/hosts", "Hosts"),
      place("/members", "Members"),
      place("/billing", "Billing"),
      place("/account", "Account"),
    ],
  },
];

export function DashboardNav() {
  const path = usePathname();
  const here = GROUPS.flatMap(({ places }) => places).findLast(({ href }) => path.startsWith(href));
  const open = GROUPS.find(({ places }) => places.some((each) => each === here));
  return (
    <nav aria-label="Dashboard" className="-mb-px flex flex-wrap items-center gap-x-6 text-[0.8125rem] sm:text-sm">
      <div className="my-1.5 flex rounded-md bg-sunken p-0.5">
        {GROUPS.map((group) => (
          <a
            key={group.title}
            href={group.places[0]?.href}
            aria-current={group === open || undefined}
            className={cx(
              "rounded-sm px-2.5 py-1",
              group === open ? "bg-surface font-medium" : "text-muted hover:text-ink",
            )}
          >
            {group.title}
          </a>
        ))}
      </div>
      <div className="-mx-1.5 flex flex-wrap self-end sm:gap-x-3">
        {open?.places.map((each) => (
          <a
            key={each.href}
            href={each.href}
            aria-current={each === here ? "page" : undefined}
            className={cx(
              "border-b-2 px-1.5 py-2.5 whitespace-nowrap",
              each === here ? "border-accent font-medium" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {each.title}
          </a>
        ))}
      </div>
    </nav>
  );
}
