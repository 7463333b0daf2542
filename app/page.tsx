import { Account } from "@/components/home/account";
import { Rosette } from "@/components/home/rosette";
import { SampleCards } from "@/components/home/sample-cards";
import { StartForms } from "@/components/run/start-forms";
import { Page } from "@/components/ui/page";
import { checks } from "@/server/core/grade/checks/catalogue";

export default function HomePage() {
  return (
    <Page>
      <div className="flex items-start justify-between gap-10 sm:py-6">
        <div className="min-w-0 flex-1 space-y-9 lg:max-w-xl">
          <header>
            <h1 className="font-serif text-[2.5rem]/[1.08] tracking-tight sm:text-6xl/[1.05]">
              Does this API do <br />
              <em className="text-accent">what it says?</em>
            </h1>
            <p className="mt-5 max-w-xl text-muted sm:text-lg">
              Assay tests an API against its own contract, grades it for people and AI agents, and signs a receipt that
              anyone can check.
            </p>
          </header>
          <StartForms />
          <SampleCards />
        </div>
        <Rosette />
      </div>
      <Account checkCount={checks.length} />
    </Page>
  );
}
