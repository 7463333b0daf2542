import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SiteFrame } from "@/components/site/site-frame";
import { publicUrl } from "@/server/runtime/call";
import "./globals.css";

export async function generateMetadata(): Promise<Metadata> {
  return {
    metadataBase: new URL(await publicUrl()),
    title: { default: "Assay: does this API do what it says?", template: "%s · Assay" },
    description: "Assay tests an API against its own contract, grades it, and signs a receipt that anyone can check.",
    openGraph: { siteName: "Assay", type: "website" },
    twitter: { card: "summary_large_image" },
  };
}

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <head>
        <link rel="service-desc" href="/openapi.json" />
        <link rel="api-catalog" href="/.well-known/api-catalog" />
      </head>
      <body>
        <SiteFrame>{children}</SiteFrame>
      </body>
    </html>
  );
}
