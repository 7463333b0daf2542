"use client";

import { formatCount } from "@/lib/format";
import type { StatusPage } from "@/lib/history/status-page";
import { api } from "@/lib/trpc-client";
import { ActionButton } from "../account/action-button";
import { Row, Rows } from "../account/row";
import { ButtonLink } from "../ui/button";

export function StatusPageList({ pages, mayChange }: { pages: StatusPage[]; mayChange: boolean }) {
  return (
    <Rows label="Status pages">
      {pages.map(({ id: pageId, slug, url, title, published, monitors }) => (
        <Row
          key={pageId}
          title={title}
          tags={[published ? "Published" : "Not published", formatCount(monitors.length, "monitor")]}
          detail={
            published ? (
              <a href={`/status/${slug}`} className="link">
                {url}
              </a>
            ) : (
              url
            )
          }
        >
          {mayChange && (
            <>
              <ButtonLink
                size="sm"
                className="self-start"
                href={`/dashboard/status-pages/${pageId}`}
                aria-label={`Edit ${title}`}
              >
                Edit
              </ButtonLink>
              <ActionButton
                label={published ? "Unpublish" : "Publish"}
                what={title}
                act={() => api.publishStatusPage.mutate({ pageId, published: !published })}
              />
              <ActionButton
                label="Delete"
                what={title}
                variant="danger"
                question={`Delete ${title}? Anyone may then take its address.`}
                act={() => api.deleteStatusPage.mutate({ pageId })}
              />
            </>
          )}
        </Row>
      ))}
    </Rows>
  );
}
