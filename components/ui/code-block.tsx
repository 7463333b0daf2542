import { CopyButton } from "./copy-button";

/** Lines wrap, so that the whole of a command is seen before it is copied. `what` names it on the copy button. */
export function CodeBlock({ what, children }: { what: string; children: string }) {
  return (
    <div className="flex items-start gap-1 rounded-md bg-sunken p-1">
      <pre className="min-w-0 flex-1 px-2 py-1.5 font-mono text-[0.8125rem]/5 whitespace-pre-wrap">{children}</pre>
      <CopyButton text={children} what={what} variant="quiet" size="sm" />
    </div>
  );
}
