import Link from "next/link";
import { formatNumber } from "@/lib/format";
import { type Dashboard, type DashboardFilter, type DashboardView, dashboardPath } from "@/lib/monitors/dashboard";
import { cx } from "../ui/cx";
import { type Status, StatusMark } from "../ui/status-mark";

/** `alarm` is the look of a card whose count should be 0 and is not. */
const CARDS: { view?: DashboardView; title: string; mark?: Status; alarm?: string }[] = [
  { title: "All" },
  { view: "up", title: "Up", mark: "pass" },
  { view: "down", title: "Down", mark: "fail", alarm: "border-bad/40 bg-bad-wash" },
  { view: "incident", title: "With incidents", mark: "warning", alarm: "border-fair/40 bg-fair-wash" },
  { view: "unknown", title: "No verdict", mark: "unknown" },
  { view: "paused", title: "Paused", mark: "paused" },
];

export function SummaryCards({ counts, filter }: { counts: Dashboard["counts"]; filter: DashboardFilter }) {
  return (
    <nav aria-label="Monitors by state" className="grid grid-cols-3 gap-2 lg:grid-cols-6">
      {CARDS.map(({ view, title, mark, alarm }) => {
        const count = counts[view ?? "all"];
        return (
          <Link
            key={title}
            href={dashboardPath({ sort: filter.sort, view })}
            prefetch={false}
            scroll={false}
            aria-current={view === filter.view || undefined}
            className={cx(
              "rounded-lg border px-3 py-2.5 ring-ink hover:border-edge aria-[current]:border-ink aria-[current]:ring-1 sm:px-4 sm:py-3",
              (count > 0 && alarm) || "bg-surface",
            )}
          >
            <span className="block text-xs whitespace-nowrap text-muted sm:text-sm">{title}</span>{" "}
            <span className="mt-0.5 flex items-center justify-between font-serif text-2xl lining-nums sm:text-3xl">
              {formatNumber(count)}
              {mark && <StatusMark status={mark} label="" className={cx(count === 0 && "opacity-40 grayscale")} />}
            </span>
          </Link>
        );
      })}
    </nav>
  );
}
