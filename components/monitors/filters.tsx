"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { type DashboardFilter, type DashboardSort, dashboardPath } from "@/lib/monitors/dashboard";
import { VERBATIM } from "../ui/field";
import { kindTitle } from "./state";

const SORTS: Record<DashboardSort, string> = {
  attention: "Trouble first",
  name: "By name",
  latency: "Slowest first",
  score: "Lowest score first",
  newest: "Newest first",
};

const TYPING_PAUSE_MS = 250;

export function Filters({ filter, tags, kinds }: { filter: DashboardFilter; tags: string[]; kinds: string[] }) {
  const router = useRouter();
  const timer = useRef<number>(undefined);
  // What is being typed runs ahead of the address, which takes over again once the box is left.
  const [typed, setTyped] = useState<string>();
  useEffect(() => () => clearTimeout(timer.current), []);

  function show(change: DashboardFilter) {
    clearTimeout(timer.current);
    router.replace(dashboardPath({ ...filter, q: typed ?? filter.q, ...change, page: 1 }), { scroll: false });
  }

  const choices = [
    { name: "tag", label: "Tag", options: [["", "Any tag"], ...tags.map((tag) => [tag, tag])], shown: tags.length > 0 },
    {
      name: "kind",
      label: "Kind",
      options: [["", "Any kind"], ...kinds.map((kind) => [kind, kindTitle(kind)])],
      shown: kinds.length > 1,
    },
    { name: "sort", label: "Order", options: Object.entries(SORTS), shown: true },
  ] as const;

  return (
    <search className="flex flex-wrap gap-2">
      <input
        {...VERBATIM}
        type="search"
        aria-label="Search by name or address"
        placeholder="Search by name or address"
        value={typed ?? filter.q ?? ""}
        onBlur={() => setTyped(undefined)}
        onChange={({ target: { value } }) => {
          setTyped(value);
          clearTimeout(timer.current);
          timer.current = window.setTimeout(show, TYPING_PAUSE_MS, { q: value });
        }}
        className="control flex-[10_1_18rem]"
      />
      {choices.map(
        ({ name, label, options, shown }) =>
          shown && (
            <select
              key={name}
              aria-label={label}
              value={filter[name] ?? options[0]?.[0]}
              onChange={({ target }) => show({ [name]: target.value })}
              className="control w-auto flex-[1_1_9rem] sm:max-w-48"
            >
              {options.map(([value, title]) => (
                <option key={value} value={value}>
                  {title}
                </option>
              ))}
            </select>
          ),
      )}
    </search>
  );
}
