"use client";

import { useCallback, useDeferredValue, useEffect, useMemo, useState } from "react";
import { formatCount, formatNumber } from "@/lib/format";
import type { OperationResult } from "@/lib/grade/result";
import { api } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { ErrorText, VERBATIM } from "../ui/field";
import { Section } from "../ui/page";
import { useAction } from "../ui/use-action";
import { useSeen } from "../ui/use-seen";
import { type OperationQuery, selectOperations } from "./operation-rows";
import { OperationTable } from "./operation-table";

const EVERYTHING: OperationQuery = { search: "", tag: "" };

interface OperationsProps {
  receiptId: string;
  first: OperationResult[];
  total: number;
  /** The readiness of the lists alone. */
  listScore: number | null;
}

/** The page holds the first operations; the rest are fetched when a reader scrolls this far. */
export function Operations({ receiptId, first, total, listScore }: OperationsProps) {
  const [operations, setOperations] = useState(first);
  const [query, setQuery] = useState(EVERYTHING);
  const { seen, watch } = useSeen();
  const { error, run } = useAction();
  const partial = operations.length < total;

  const loadAll = useCallback(
    () => run(async () => setOperations((await api.listOperations.query({ receiptId })).items)),
    [run, receiptId],
  );
  useEffect(() => {
    if (seen && partial) void loadAll();
  }, [seen, partial, loadAll]);

  const shown = useDeferredValue(query);
  const rows = useMemo(() => selectOperations(operations, shown), [operations, shown]);
  const tags = useMemo(() => [...new Set(operations.flatMap(({ tags }) => tags))].sort(), [operations]);
  const probed = useMemo(() => operations.some(({ live }) => live), [operations]);
  const lists = listScore === null ? "" : ` Lists alone reach ${listScore}%.`;

  return (
    <Section
      id="operations"
      title="Operations"
      note={`Readiness is the share of the AI-readiness checks that an operation passes.${lists}`}
    >
      <Card flush ref={watch}>
        <div className="flex flex-wrap items-center gap-2 px-4 py-3 sm:px-5">
          <input
            {...VERBATIM}
            type="search"
            aria-label="Search operations"
            placeholder="Method, path or summary"
            value={query.search}
            onChange={({ target }) => setQuery({ ...query, search: target.value })}
            className="control sm:w-80"
          />
          {tags.length > 0 && (
            <select
              aria-label="Filter by tag"
              value={query.tag}
              onChange={({ target }) => setQuery({ ...query, tag: target.value })}
              className="control w-36 truncate sm:w-44"
            >
              <option value="">All tags</option>
              {tags.map((tag) => (
                <option key={tag} value={tag}>
                  {tag}
                </option>
              ))}
            </select>
          )}
          <p role="status" className="ml-auto text-sm text-muted">
            {rows.length < total && `${formatNumber(rows.length)} of `}
            {formatCount(total, "operation")}
          </p>
        </div>
        {error && (
          <div className="flex items-center justify-between gap-3 px-4 py-3 sm:px-5">
            <ErrorText>{error}</ErrorText>
            <Button size="sm" onClick={loadAll}>
              Load the rest
            </Button>
          </div>
        )}
        {rows.length > 0 ? (
          <OperationTable
            rows={rows}
            probed={probed}
            sort={query.sort}
            onSort={(sort) => setQuery({ ...query, sort })}
          />
        ) : (
          <EmptyState
            title={partial && !error ? "Loading the rest…" : "No operation matches"}
            action={<Button onClick={() => setQuery(EVERYTHING)}>Clear the filters</Button>}
          />
        )}
      </Card>
    </Section>
  );
}
