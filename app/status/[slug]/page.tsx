import type { Metadata } from "next";
import { cache } from "react";
import { KeepFresh } from "@/components/monitors/keep-fresh";
import { StatusView } from "@/components/status/status-view";
import { call } from "@/server/runtime/call";

type Props = { params: Promise<{ slug: string }> };

const statusOf = cache((slug: string) => call("getPublicStatus", { slug }));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { title, description } = await statusOf((await params).slug);
  return {
    title: { absolute: title },
    description: description || `The current state, uptime and incidents of ${title}.`,
  };
}

export default async function StatusPage({ params }: Props) {
  return (
    <>
      <StatusView status={await statusOf((await params).slug)} />
      <KeepFresh seconds={60} />
    </>
  );
}
