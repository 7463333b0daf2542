"use client";

import { usePathname } from "next/navigation";
import { cx } from "../ui/cx";

const HOME = "/dashboard";

const PLACES = [
  { href: HOME, title: "Monitors" },
  { href: "/dashboard/suites", title: "Suites" },
  { href: "/dashboard/effects", title: "Effects" },
  { href: "/dashboard/receipts", title: "Receipts" },
  { href: "/dashboard/outcomes", title: "Outcomes" },
  { href: "/dashboard/incidents", title: "Incidents" },
  { href: "/dashboard/channels", title: "Channels" },
  { href: "/dashboard/status-pages", title: "Status pages" },
  { href: "/dashboard/credentials", title: "Credentials" },
  { href: "/dashboard/hosts", title: "Hosts" },
  { href: "/dashboard/keys", title: "API keys" },
  { href: "/dashboard/members", title: "Members" },
  { href: "/dashboard/billing", title: "Billing" },
  { href: "/dashboard/account", title: "Account" },
];

export function DashboardNav() {
  const path = usePathname();
  const here = PLACES.findLast(({ href }) => path.startsWith(href));
  return (
    <nav aria-label="Dashboard" className="-mx-1.5 -mb-px flex flex-wrap text-[0.8125rem] sm:gap-x-3 sm:text-sm">
      {PLACES.map((place) => (
        <a
          key={place.href}
          href={place.href}
          aria-current={place === here ? "page" : undefined}
          className={cx(
            "border-b-2 px-1.5 py-2 whitespace-nowrap",
            place === here ? "border-accent font-medium" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {place.title}
        </a>
      ))}
    </nav>
  );
}
