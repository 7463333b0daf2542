"use client";

import { useState } from "react";
import { Field } from "./field";

interface FileDropProps {
  label: string;
  hint?: string;
  error?: string;
  onFile: (file: File) => void;
}

/** The native input covers the whole box, so dropping, clicking and the keyboard all work as the browser has them. */
export function FileDrop({ onFile, ...field }: FileDropProps) {
  const [name, setName] = useState<string>();
  return (
    <Field hideLabel {...field}>
      {(control) => (
        <div className="relative rounded-md border border-dashed border-edge bg-surface px-4 py-9 text-center text-sm outline-offset-2 outline-accent hover:bg-sunken has-focus-visible:outline-2">
          <p className="font-medium">{name ?? "Drop a file here"}</p>
          <p className="mt-1 text-muted">{name ? "Drop or choose another" : "or choose one"}</p>
          <input
            {...control}
            type="file"
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onChange={({ target }) => {
              const file = target.files?.[0];
              // Cleared, so that choosing the same file after mending it counts as a change.
              target.value = "";
              if (!file) return;
              setName(file.name);
              onFile(file);
            }}
          />
        </div>
      )}
    </Field>
  );
}
