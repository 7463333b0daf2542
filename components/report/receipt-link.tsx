import { receiptPath } from "@/lib/grade/views";
import { Logo } from "../site/logo";

export function ReceiptLink({ receiptId }: { receiptId: string }) {
  return (
    <a
      href={`${receiptPath(receiptId)}#receipt`}
      className="group flex items-center gap-3 px-4 py-3 text-sm -outline-offset-2 hover:bg-sunken/60 sm:px-8"
    >
      <Logo size={20} />
      <span className="text-muted">
        Signed receipt <span className="ml-1 font-mono text-xs max-sm:hidden">{receiptId}</span>
      </span>
      <span className="ml-auto font-medium group-hover:text-accent">
        Verify it <span aria-hidden>→</span>
      </span>
    </a>
  );
}
