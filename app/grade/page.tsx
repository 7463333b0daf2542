import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { FirstRun } from "@/components/run/first-run";
import { NoGrade } from "@/components/run/no-grade";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import { parseTarget, type Target } from "@/lib/grade/target";
import { gradePath } from "@/lib/grade/views";

export const metadata: Metadata = { title: "Grade an API", robots: { index: false } };

/** Where the address form lands when it is sent without JavaScript, or before that has loaded. */
export default async function SubmittedPage({
  searchParams,
}: {
  searchParams: Promise<{ target?: string | string[] }>;
}) {
  const { target: typed } = await searchParams;
  if (typeof typed !== "string") redirect("/");
  let target: Target;
  try {
    target = parseTarget(typed);
  } catch (error) {
    return <NoGrade target={typed} reason={messageOf(error)} />;
  }
  if (target.path === "") redirect(gradePath(target.host));
  return (
    <FirstRun target={typed}>
      <noscript>
        <Notice>An address with a path needs JavaScript. A host alone can be graded without it.</Notice>
      </noscript>
    </FirstRun>
  );
}
