import type { Metadata } from "next";
import { AddHost } from "@/components/hosts/add-host";
import { HostCard } from "@/components/hosts/host-card";
import { Page, PageHeader } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Hosts" };

export default async function HostsPage() {
  const { items } = await call("listHosts", { limit: 1000 });
  return (
    <Page>
      <PageHeader title="Hosts">
        Prove that you control a host, and your monitors may send it POST, PUT, PATCH and DELETE. You can also name the
        contract for its public page, or unlist that page. Monitors that only read need no proof.
      </PageHeader>
      <div className="space-y-6">
        <AddHost />
        {items.map((host) => (
          <HostCard key={host.id} host={host} />
        ))}
      </div>
    </Page>
  );
}
