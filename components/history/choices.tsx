import { ButtonLink } from "../ui/button";
import { cx } from "../ui/cx";

/** A row of links, of which one is the page as it stands. */
export function Choices({
  label,
  choices,
}: {
  label: string;
  choices: { title: string; href: string; current: boolean }[];
}) {
  return (
    <nav aria-label={label} className="flex flex-wrap rounded-md border bg-sunken p-0.5 text-xs font-medium">
      {choices.map(({ title, href, current }) => (
        <a
          key={title}
          href={href}
          aria-current={current || undefined}
          className={cx(
            "rounded-sm px-2 py-1.5 sm:px-2.5 whitespace-nowrap",
            current ? "bg-surface shadow-xs ring ring-edge/50" : "text-muted hover:text-ink",
          )}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

export function Pager({ what, newest, older }: { what: string; newest?: string; older?: string | null }) {
  if (!newest && !older) return null;
  return (
    <nav aria-label={`Pages of ${what}`} className="flex justify-end gap-2">
      {newest && (
        <ButtonLink size="sm" href={newest}>
          Newest {what}
        </ButtonLink>
      )}
      {older && (
        <ButtonLink size="sm" href={older}>
          Older {what}
        </ButtonLink>
      )}
    </nav>
  );
}
