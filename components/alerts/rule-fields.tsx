"use client";

import type { ReactNode } from "react";
import {
  type AlertRules,
  appliesTo,
  DEFAULTS,
  RULE_IDS,
  RULE_TITLES,
  type RuleId,
  settingsOf,
} from "@/lib/alerts/rules";

interface RuleFieldsProps {
  value: AlertRules;
  onChange(value: AlertRules): void;
  /** The names of the workspace's channels. */
  channels?: string[];
  everySeconds?: number;
  /** A monitor is offered only the rules that its kind can set off. */
  kind: string;
}

const FIRST_P95_MS = 1000;

function Check(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label className="flex min-h-8 w-fit cursor-pointer items-center gap-2.5 text-sm font-medium">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
        className="size-4 shrink-0 accent-ink"
      />
      {props.label}
    </label>
  );
}

function ChannelChoice({ value, onChange, channels = [] }: RuleFieldsProps) {
  const chosen = value.channels;
  const choose = (names: string[] | undefined) => onChange({ ...value, channels: names });
  return (
    <fieldset className="min-w-0 border-t pt-3">
      <legend className="sr-only">Channels</legend>
      <Check label="Tell every channel" checked={!chosen} onChange={(all) => choose(all ? undefined : channels)} />
      <div className="pl-6.5 text-sm text-muted">
        {chosen &&
          [...new Set([...channels, ...chosen])].map((name) => (
            <Check
              key={name}
              label={channels.includes(name) ? name : `${name} (no such channel)`}
              checked={chosen.includes(name)}
              onChange={(on) => choose(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
            />
          ))}
        {chosen?.length === 0 && <p>Incidents will open, but nobody will be told.</p>}
        <a href="/dashboard/channels" target="_blank" rel="noopener" className="link">
          Manage channels
        </a>
      </div>
    </fieldset>
  );
}

/** The `alerts` field of a monitor. What is left at its default stays out of the value. */
export function RuleFields(props: RuleFieldsProps) {
  const { value, onChange, everySeconds = 60, kind } = props;
  const settings = settingsOf(value, everySeconds);

  function number(rule: RuleId, name: string, label: string, [min, max]: [number, number], step = 1) {
    const given: Record<string, number> = typeof value[rule] === "object" ? value[rule] : {};
    const inForce: Record<string, number> = { ...settings[rule] };
    return (
      <input
        type="number"
        aria-label={label}
        {...{ min, max, step }}
        required={name === "p95Ms"}
        value={given[name] ?? ""}
        placeholder={`${inForce[name] ?? ""}`}
        onChange={({ target }) =>
          onChange({ ...value, [rule]: { ...given, [name]: target.value ? target.valueAsNumber : undefined } })
        }
        className="control mx-1 my-0.5 inline-block min-h-8 w-22 py-1 text-ink"
      />
    );
  }

  const sentences: Record<RuleId, ReactNode> = {
    failing: (
      <>
        {number("failing", "failures", "Failed runs", [1, 30])} of the last
        {number("failing", "of", "Among the last runs", [1, 30])} runs failed.
      </>
    ),
    regression: (
      <>
        The letter fell, or the score fell {number("regression", "points", "Points lost", [0.1, 100], 0.1)} points below
        its best.
      </>
    ),
    breaking: "The contract changed in a way that breaks callers.",
    drift: "A field of a reply vanished or changed its type.",
    latency: (
      <>
        The p95 of the last {settings.latency?.of ?? DEFAULTS.latencyOf} runs is over
        {number("latency", "p95Ms", "Most p95 latency, in milliseconds", [1, 60_000])} ms.
      </>
    ),
    certificate: <>It ends within {number("certificate", "days", "Days of warning", [1, 90])} days.</>,
    unchecked: "No run has had a verdict for an hour, as when a credential stops working.",
  };

  const turn = (rule: RuleId, on: boolean) =>
    onChange({ ...value, [rule]: rule === "latency" ? (on ? { p95Ms: FIRST_P95_MS } : undefined) : on && undefined });

  return (
    <div className="space-y-3">
      <fieldset className="min-w-0 space-y-1.5">
        <legend className="mb-1 text-sm text-muted">Open an incident for</legend>
        {RULE_IDS.filter((rule) => appliesTo(kind, rule)).map((rule) => (
          <div key={rule} className="items-baseline gap-4 sm:grid sm:grid-cols-[12rem_minmax(0,1fr)]">
            <Check label={RULE_TITLES[rule]} checked={Boolean(settings[rule])} onChange={(on) => turn(rule, on)} />
            <p className="pl-6.5 text-sm text-muted sm:pl-0">{settings[rule] ? sentences[rule] : "Off."}</p>
          </div>
        ))}
      </fieldset>
      <ChannelChoice {...props} />
    </div>
  );
}
