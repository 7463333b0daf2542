import { RULE_TITLES } from "@/lib/alerts/rules";
import { formatDate, formatMoment, formatNumber } from "@/lib/format";
import { formatUptime, lasted } from "@/lib/history/format";
import type { PublicMonitor, PublicStatus } from "@/lib/history/status-page";
import { Card } from "../ui/card";
import { cx } from "../ui/cx";
import { Page, PageHeader, Section } from "../ui/page";
import { StatusMark } from "../ui/status-mark";
import { DayBars } from "./day-bars";
import { GradeStrip } from "./grade-strip";
import { BANNERS, DAY_LOOKS, INCIDENT_TITLES, STATE_MARKS, STATE_TITLES } from "./looks";

function Banner({ state, monitors, at }: PublicStatus) {
  const { title, surface } = BANNERS[state];
  const unsure = state === "operational" && monitors.some((monitor) => monitor.state === "no-data");
  return (
    <div
      className={cx(
        "flex flex-wrap items-center justify-between gap-x-6 gap-y-1 rounded-lg border px-4 py-4 sm:px-5",
        surface,
      )}
    >
      <p className="flex items-center gap-3 text-lg font-semibold">
        <StatusMark status={STATE_MARKS[state]} label="" className="size-6" />
        {unsure ? "No problems reported" : title}
      </p>
      <time dateTime={at} className="text-sm text-muted">
        {formatMoment(at)}
      </time>
    </div>
  );
}

function MonitorRow({ name, state, uptime, grade, days }: PublicMonitor) {
  const from = days[0]?.at ?? "";
  return (
    <div className="space-y-2 px-4 py-4 sm:px-5">
      <div className="flex items-baseline justify-between gap-4 pb-1">
        <h3 className="min-w-0 font-semibold">
          {name}{" "}
          {grade && (
            <span className="tag ml-1">
              Grade {grade.letter} · {formatNumber(grade.score)}
            </span>
          )}
        </h3>
        <p className="flex shrink-0 gap-2 text-sm">
          <StatusMark status={STATE_MARKS[state]} label="" className="order-1 self-center" />
          {STATE_TITLES[state]}
        </p>
      </div>
      <DayBars from={from} days={days.map((day) => day.uptime ?? (day.maintenance ? "maintenance" : "none"))} />
      <GradeStrip days={days} />
      <p className="flex justify-between text-xs text-muted tabular-nums">
        <span>{formatDate(from)}</span>
        {uptime !== null && <span className="font-medium text-ink">{formatUptime(uptime)} uptime</span>}
        <span>Today</span>
      </p>
    </div>
  );
}

function Incidents({ incidents }: Pick<PublicStatus, "incidents">) {
  return (
    <Card flush>
      {incidents.map(({ monitor, rule, openedAt, closedAt, recovered }) => (
        <div
          key={`${monitor} ${rule} ${openedAt}`}
          className="flex flex-wrap justify-between gap-x-6 gap-y-0.5 px-4 py-3 text-sm sm:px-5"
        >
          <p className="flex gap-2.5">
            <StatusMark
              status={recovered ? "pass" : closedAt ? "skipped" : rule === "failing" ? "fail" : "warning"}
              label={recovered ? "Recovered" : closedAt ? "Closed" : "Open"}
              className="mt-0.5"
            />
            <span>
              <span className="font-medium">{monitor}</span>: {INCIDENT_TITLES[rule] ?? RULE_TITLES[rule]}
            </span>
          </p>
          <p className="pl-6.5 text-muted tabular-nums">
            {closedAt
              ? `${formatMoment(openedAt)}, ${recovered ? `for ${lasted(openedAt, closedAt)}` : "no recovery seen"}`
              : `Since ${formatMoment(openedAt)}`}
          </p>
        </div>
      ))}
    </Card>
  );
}

export function StatusView({ status }: { status: PublicStatus }) {
  const { title, description, monitors, incidents } = status;
  const open = incidents.filter(({ closedAt }) => !closedAt);
  const past = incidents.filter(({ closedAt }) => closedAt);
  return (
    <Page narrow>
      <div className="space-y-4">
        <PageHeader title={title}>{description}</PageHeader>
        <Banner {...status} />
        {open.length > 0 && <Incidents incidents={open} />}
      </div>
      {monitors.length > 0 && (
        <Section id="uptime" title="Uptime">
          <Card flush>
            {monitors.map((monitor, position) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat, and a visitor is told no id
              <MonitorRow key={position} {...monitor} />
            ))}
          </Card>
          <ul aria-label="What the bars mean" className="flex flex-wrap gap-x-5 gap-y-1 text-xs text-muted">
            {Object.values(DAY_LOOKS).map(({ title, bar }) => (
              <li key={title} className="flex h-4 items-end gap-1.5">
                <span className={cx("w-1.5 rounded-xs", bar)} />
                {title}
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section id="incidents" title="Past incidents">
        {past.length > 0 ? (
          <Incidents incidents={past} />
        ) : (
          <p className="text-sm text-muted">There were none in this time.</p>
        )}
      </Section>
    </Page>
  );
}
