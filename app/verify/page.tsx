import type { Metadata } from "next";
import { ReceiptLimits } from "@/components/receipt/receipt-limits";
import { VerifyFile } from "@/components/receipt/verify-file";
import { Page, PageHeader } from "@/components/ui/page";

export const metadata: Metadata = {
  title: "Verify a receipt",
  description: "Check in your browser that an Assay receipt is unchanged, and was signed by this server.",
};

export default function VerifyPage() {
  return (
    <Page narrow>
      <PageHeader title="Verify a receipt">
        Someone sent you a grade? Check that not a byte of it has changed, and that one of this server's published keys
        signed it.
      </PageHeader>
      <div className="space-y-4">
        <VerifyFile />
        <ReceiptLimits />
      </div>
    </Page>
  );
}
