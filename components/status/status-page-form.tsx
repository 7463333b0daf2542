"use client";

import { useState } from "react";
import { Problem } from "@/lib/errors";
import type { StatusPage } from "@/lib/history/status-page";
import { api } from "@/lib/trpc-client";
import { ActionForm, TextField } from "../account/action-form";
import { Card } from "../ui/card";
import { VERBATIM } from "../ui/field";
import { type Choice, MonitorPicker } from "./monitor-picker";

const slugOf = (title: string) =>
  title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 48)
    .replace(/^-|-$/g, "");

/** Edits `page`, or makes a new one. */
export function StatusPageForm({ page, choices, url }: { page?: StatusPage; choices: Choice[]; url: string }) {
  const [title, setTitle] = useState(page?.title ?? "");
  const [typedSlug, setSlug] = useState(page?.slug);
  const [monitors, setMonitors] = useState(page?.monitors ?? []);
  const slug = typedSlug ?? slugOf(title);

  async function save(value: (name: string) => string) {
    if (monitors.length === 0) throw new Problem("bad-input", "Add at least one monitor for the page to show.");
    const fields = { title, slug, monitors, description: value("description"), published: value("published") !== "" };
    await (page ? api.updateStatusPage.mutate({ ...fields, pageId: page.id }) : api.createStatusPage.mutate(fields));
    location.assign("/dashboard/status-pages");
  }

  return (
    <Card>
      <ActionForm label={page ? "Save changes" : "Create status page"} act={save}>
        <TextField label="Title" maxLength={80} value={title} onChange={({ target }) => setTitle(target.value)} />
        <TextField
          label="Slug"
          hint={`The page will be at ${url}/status/${slug.toLowerCase() || "…"}`}
          minLength={3}
          maxLength={48}
          value={slug}
          onChange={({ target }) => setSlug(target.value)}
          {...VERBATIM}
        />
        <TextField
          label="Description (optional)"
          name="description"
          required={false}
          maxLength={300}
          defaultValue={page?.description}
        />
        <MonitorPicker choices={choices} shown={monitors} onChange={setMonitors} />
        <label className="flex items-center gap-2.5 py-1 text-sm">
          <input
            type="checkbox"
            name="published"
            defaultChecked={page?.published ?? true}
            className="size-4 accent-ink"
          />
          Published: anyone with the address can see it
        </label>
      </ActionForm>
    </Card>
  );
}
