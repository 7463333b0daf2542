import type { BillingMode } from "@/lib/subscription";
import { Notice } from "../ui/notice";

export function ModeNotice({ mode }: { mode: BillingMode }) {
  if (mode === "live") return null;
  if (mode === "off")
    return (
      <Notice title="Nothing is charged to a workspace on this server">
        It is not connected to Stripe. Its operator grants plans with <code>assay admin plan</code>, and Pro has no
        ceiling unless an owner sets one.
      </Notice>
    );
  return (
    <Notice
      status="warning"
      title={mode === "test" ? "Stripe is in test mode" : "Payments go to a stand-in for Stripe"}
    >
      You can try the upgrade and packs of credit, and no money moves for them.
    </Notice>
  );
}
