import type { Metadata } from "next";
import { Entry, NoMail } from "@/components/account/entry";
import { RequestResetForm } from "@/components/account/entry-forms";
import { pageContext } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Reset your password" };

export default async function RequestResetPage() {
  const { sendMail } = (await pageContext()).runtime;
  return (
    <Entry
      title="Reset your password"
      footer={
        <a href="/sign-in" className="link">
          Back to signing in
        </a>
      }
    >
      {sendMail ? <RequestResetForm /> : <NoMail command="assay admin reset-link <email>" />}
    </Entry>
  );
}
