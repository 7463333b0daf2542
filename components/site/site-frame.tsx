import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button";
import { cx } from "../ui/cx";
import { PAGE_WIDTH } from "../ui/page";
import { Logo } from "./logo";

const PLACES = [
  { href: "/", title: "Grade" },
  { href: "/checks", title: "Checks" },
  { href: "/connect", title: "Agents" },
  // The same for everyone, since public pages are cached. It leads through signing in.
  { href: "/dashboard", title: "Dashboard" },
];

export function SiteFrame({ children }: { children: ReactNode }) {
  return (
    <div className="flex min-h-dvh flex-col">
      <ButtonLink href="#main" variant="primary" className="absolute -top-20 left-2 z-10 focus:top-2">
        Skip to the content
      </ButtonLink>
      <header className="border-b">
        <div className={cx(PAGE_WIDTH, "flex min-h-14 flex-wrap items-center justify-between")}>
          <a href="/" className="flex items-center gap-2.5 font-serif text-2xl tracking-tight">
            <Logo size={28} />
            Assay
          </a>
          <nav
            aria-label="Site"
            className="-mr-1.5 flex text-sm text-muted *:px-1.5 *:py-2 sm:-mr-2 sm:*:px-2 *:hover:text-ink sm:gap-3"
          >
            {PLACES.map(({ href, title }) => (
              <a key={href} href={href}>
                {title}
              </a>
            ))}
          </nav>
        </div>
      </header>
      <main id="main" className="flex-1">
        {children}
      </main>
      <footer className="mt-8 border-t text-sm text-muted">
        <div className={cx(PAGE_WIDTH, "flex flex-wrap justify-between gap-x-8 gap-y-2 py-6")}>
          <p>The same evidence always gives the same verdict.</p>
          <p className="flex flex-wrap gap-x-5 gap-y-2">
            <a href="/pricing" className="link">
              Pricing
            </a>
            <a href="/verify" className="link">
              Verify a receipt
            </a>
            <a href="/docs" className="link">
              API reference
            </a>
            <a href="/outcomes" className="link">
              Verified outcomes
            </a>
            <a href="/.well-known/jwks.json" className="link">
              Signing keys
            </a>
            <a href="/health" className="link">
              Health
            </a>
          </p>
        </div>
      </footer>
    </div>
  );
}
