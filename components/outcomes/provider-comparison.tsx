import { type Band, bandOf, numberOf } from "@/lib/outcome/band";
import type { OutcomeResult, ProviderResult } from "@/lib/outcome/result";
import { policySentence, standingTitle } from "@/lib/outcome/wording";
import { percent } from "../charts/plot-looks";
import { Card } from "../ui/card";
import { cx } from "../ui/cx";
import { Disclosure } from "../ui/disclosure";
import { Fact, Facts } from "../ui/facts";
import { StatusMark } from "../ui/status-mark";

const MARKS = { chosen: "pass", agreed: "pass", unconfirmed: "unknown", rejected: "fail" } as const;
const COLUMNS = "grid gap-x-6 gap-y-2 px-4 py-3 sm:px-5 md:grid-cols-[13rem_minmax(0,1fr)_minmax(0,1fr)]";

const figure = (value: number) => String(Number(value.toPrecision(7)));

/** One provider's place on the scale that all of them share. */
function Track({ provider, band, isVerified }: { provider: ProviderResult; band: Band; isVerified: boolean }) {
  const value = numberOf(provider);
  const [from, to] = [band.placeOf(band.from), band.placeOf(band.to)];
  return (
    <div aria-hidden className={cx("relative min-h-7 md:-my-3", value === undefined && "max-md:hidden")}>
      <div
        className={cx(
          "absolute inset-y-0 border-x",
          isVerified ? "border-good/50 bg-good/12" : "border-edge/60 bg-sunken",
        )}
        style={{ left: percent(from), width: percent(to - from) }}
      />
      {value !== undefined && (
        <>
          <div className="absolute inset-x-0 top-1/2 border-t" />
          <div className="absolute top-1/2 -translate-1/2" style={{ left: percent(band.placeOf(value)) }}>
            <StatusMark status={MARKS[provider.standing]} label="" className="size-5!" />
          </div>
          {band.isOffScale(value) && (
            <span
              className={cx(
                "absolute top-1/2 -translate-y-1/2 bg-surface text-bad",
                value < band.from ? "left-0" : "right-0",
              )}
            >
              {value < band.from ? "«" : "»"}
            </span>
          )}
        </>
      )}
    </div>
  );
}

function Bindings({ provider }: { provider: ProviderResult }) {
  const { url, urlDigest, resolvedOrigin, resultPath, schemaDigest, replyDigest, valueDigest } = provider;
  const facts = {
    URL: url,
    "Answered by": resolvedOrigin,
    "Result path": resultPath || "(the whole reply)",
    "Exact URL": urlDigest,
    Schema: schemaDigest,
    Reply: replyDigest,
    Value: valueDigest,
  };
  return (
    <div className="space-y-2 px-4 pb-4 break-all sm:px-5">
      <p className="text-sm font-semibold">{provider.name}</p>
      <Facts>
        {Object.entries(facts).map(([name, value]) => (
          <Fact key={name} name={name} mono>
            {value}
          </Fact>
        ))}
      </Facts>
    </div>
  );
}

function Row({ provider, band, isVerified }: { provider: ProviderResult; band?: Band; isVerified: boolean }) {
  const { name, standing, preview, detail, status, latencyMs, priceUsd } = provider;
  const call = [status && `HTTP ${status}`, latencyMs === null ? "not called" : `${latencyMs} ms`, `$${priceUsd}`];
  return (
    <li className={COLUMNS}>
      <div className="min-w-0">
        <p className="font-medium break-words">
          {name} {provider.private && <span className="tag">private</span>}
        </p>
        <p className="text-muted tabular-nums">{call.filter(Boolean).join(" · ")}</p>
      </div>
      <div className={cx("min-w-0", !band && "md:col-span-2")}>
        <p className="flex flex-wrap items-center gap-x-2">
          <StatusMark status={MARKS[standing]} label="" />
          <span className="font-medium">{standingTitle(provider)}</span>
          <span className="font-mono break-all">{preview}</span>
        </p>
        {detail && <p className="break-words text-muted">{detail}</p>}
      </div>
      {band && <Track provider={provider} band={band} isVerified={isVerified} />}
    </li>
  );
}

/** The providers side by side, with their numbers against the band of values that agree with the leading group. */
export function ProviderComparison({ outcome }: { outcome: OutcomeResult }) {
  const { verdict, providers, policy, payment } = outcome;
  const band = bandOf(outcome);
  return (
    <Card flush className="text-sm/6">
      <div className={cx(COLUMNS, "text-muted")}>
        <p className={band ? "md:col-span-2" : "md:col-span-3"}>{policySentence(policy)}</p>
        {band && (
          <p className="tabular-nums md:text-center">
            Tolerance band:{" "}
            {band.to > band.from ? `${figure(band.from)} to ${figure(band.to)}` : `exactly ${band.from}`}
          </p>
        )}
      </div>
      <ul aria-label="Providers" className="divide-y">
        {providers.map((provider) => (
          <Row key={provider.name} provider={provider} band={band} isVerified={verdict === "VERIFIED"} />
        ))}
      </ul>
      <p className="px-4 py-3 text-muted sm:px-5">
        These calls come to ${payment.quotedUsd}. {payment.note}
      </p>
      <Disclosure summary={<span className="font-medium">What the receipt binds for each provider</span>}>
        {providers.map((provider) => (
          <Bindings key={provider.name} provider={provider} />
        ))}
      </Disclosure>
    </Card>
  );
}
