"use client";

import { useState } from "react";
import { exactText, HOSTED } from "@/lib/suite/stored";
import { Button } from "../ui/button";
import { Field, VERBATIM } from "../ui/field";
import { FileDrop } from "../ui/file-drop";

export interface Given {
  text: string;
  /** Set when it came from a file. */
  fileName?: string;
}

interface TextOrFileProps {
  /** As in "Paste the suite". */
  what: string;
  placeholder: string;
  value: Given;
  onChange(value: Given): void;
}

/** A file's text never goes through the text area, which would rewrite its line ends and so its digest. */
export function TextOrFile({ what, placeholder, value, onChange }: TextOrFileProps) {
  const [error, setError] = useState<string>();

  async function take(file: File) {
    const fits = file.size <= HOSTED.fileBytes;
    const text = fits ? exactText(new Uint8Array(await file.arrayBuffer())) : undefined;
    const fault = !fits ? "is larger than 1 MB" : text === "" ? "is empty" : "is not UTF-8 text: save it as UTF-8";
    setError(text ? undefined : `${file.name} ${fault}.`);
    onChange({ text: text ?? "", fileName: file.name });
  }

  if (value.fileName !== undefined && !error) {
    return (
      <p className="flex flex-wrap items-center justify-between gap-3 rounded-md bg-sunken px-4 py-2 text-sm">
        <span className="min-w-0 font-mono">{value.fileName}</span>
        <Button size="sm" aria-label={`Remove ${value.fileName}`} onClick={() => onChange({ text: "" })}>
          Remove
        </Button>
      </p>
    );
  }
  return (
    <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
      <Field hideLabel label={`Paste ${what}`}>
        {(control) => (
          <textarea
            {...control}
            {...VERBATIM}
            placeholder={placeholder}
            value={value.text}
            onChange={({ target }) => {
              setError(undefined);
              onChange({ text: target.value });
            }}
            className="control block min-h-30 font-mono"
          />
        )}
      </Field>
      <FileDrop label={`Upload ${what}`} error={error} onFile={take} />
    </div>
  );
}
