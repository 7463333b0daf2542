"use client";

import { Problem } from "@/lib/errors";
import { MAX_UPLOAD_BYTES } from "@/lib/grade/views";
import { api, uploadDocument } from "@/lib/trpc-client";
import { Button } from "../ui/button";
import { Field, VERBATIM } from "../ui/field";
import { FileDrop } from "../ui/file-drop";
import { Tabs } from "../ui/tabs";
import { LineForm } from "./line-form";
import { RunProgress } from "./run-progress";
import { useRun } from "./use-run";

const UNLISTED = "OpenAPI or Swagger, as JSON or YAML. The report is unlisted, and deleted after 30 days.";

async function score(file: File) {
  if (file.size === 0) throw new Problem("bad-input", "The document is empty.");
  if (file.size > MAX_UPLOAD_BYTES) {
    throw new Problem("too-large", `A document may be ${MAX_UPLOAD_BYTES / 2 ** 20} MB at most.`);
  }
  return uploadDocument(file);
}

function PasteForm() {
  const { steps, error, start } = useRun();
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const text = String(new FormData(event.currentTarget).get("document"));
        if (!steps) void start(() => score(new File([text], "Pasted document")));
      }}
    >
      <Field label="The document's text" hideLabel hint={UNLISTED} error={error}>
        {(control) => (
          <textarea
            {...control}
            {...VERBATIM}
            name="document"
            rows={9}
            wrap="off"
            placeholder="openapi: 3.1.0"
            className="control font-mono"
          />
        )}
      </Field>
      <Button type="submit" variant="primary" aria-disabled={Boolean(steps)}>
        Score
      </Button>
      {steps && <RunProgress steps={steps} mode="document" />}
    </form>
  );
}

function UploadForm() {
  const { steps, error, start } = useRun();
  return (
    <div className="space-y-4">
      <FileDrop label="The document's file" hint={UNLISTED} error={error} onFile={(file) => start(() => score(file))} />
      {steps && <RunProgress steps={steps} mode="document" />}
    </div>
  );
}

const TABS = [
  {
    title: "Live API",
    panel: (
      <LineForm
        label="The API's address"
        placeholder="api.example.com"
        hint="Free, with no account. Assay only reads. A host's grade is public."
        verb="Grade"
        mode="live"
        action="/grade"
        begin={(target) => api.startGrade.mutate({ target })}
      />
    ),
  },
  { title: "Paste", panel: <PasteForm /> },
  { title: "Upload", panel: <UploadForm /> },
  {
    title: "Link a document",
    panel: (
      <LineForm
        label="The document's address"
        placeholder="https://example.com/openapi.yaml"
        hint={UNLISTED}
        verb="Score"
        mode="document"
        begin={(url) => api.scoreDocument.mutate({ document: { url } })}
      />
    ),
  },
];

export function StartForms() {
  return <Tabs label="What to grade" tabs={TABS} />;
}
