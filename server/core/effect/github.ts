import type { EffectInput, GitHubSource } from "@/lib/effect/result";
import { type Adapter, linkedNext, outOfScope } from "./adapter";
import { readIssues } from "./issues";

/** By creation, because that order never changes while pages are read. */
const SELECTION = { state: "all", sort: "created", direction: "desc" };
const BY_ID = /^\/repositories\/\d+\/issues$/;

export const inScope = ({ repositories }: GitHubSource, repository: string): string | undefined =>
  repositories.find((name) => name.toLowerCase() === repository.toLowerCase());

export function githubAdapter(input: EffectInput, source: GitHubSource): Adapter {
  const root = source.url.toLowerCase();
  const pathOf = ({ origin, pathname }: URL) => {
    const address = (origin + pathname).toLowerCase();
    return address.startsWith(`${root}/`) ? address.slice(root.length) : "";
  };

  /** GitHub links to pages by the repository's id. Only the place in the list is taken, so no link can lead elsewhere. */
  function pageAfter(current: URL, link: URL) {
    if (pathOf(link) !== pathOf(current) && !BY_ID.test(pathOf(link))) return outOfScope("The link to the next page");
    const next = new URL(current);
    for (const name of ["page", "per_page", "after", "before"]) {
      const value = link.searchParams.get(name);
      if (value !== null) next.searchParams.set(name, value);
    }
    return next;
  }

  return {
    headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
    takesSince: true,
    notFound: "GitHub answers so for a private repository that the token may not read, as for one that does not exist",
    first(since) {
      const query = new URLSearchParams({ ...SELECTION, per_page: "100", ...(since && { since }) });
      return new URL(`${source.url}/repos/${input.repository}/issues?${query}`);
    },
    redirected(from, to) {
      // A renamed repository sends its old name on to its id, which is the same repository.
      const isRenamed = BY_ID.test(pathOf(to)) && !BY_ID.test(pathOf(from));
      const [, name = ""] = /^\/repos\/(.+)\/issues$/.exec(pathOf(to)) ?? [];
      // Our own query goes along: without it the list would leave out closed issues.
      return isRenamed || inScope(source, name) ? new URL(to.origin + to.pathname + from.search) : undefined;
    },
    read(reply) {
      const entries = readIssues(reply.body.json, input);
      if (!Array.isArray(entries)) return entries;
      const link = linkedNext(reply);
      return { entries, next: link instanceof URL ? pageAfter(reply.url, link) : link };
    },
    bounds: (since) =>
      `The titles and bodies of open and closed issues in ${input.repository}` +
      `${since ? ` that were created or changed since ${since}` : ""}, as GitHub listed them; its lists can lag. ` +
      "Pull requests and comments do not count.",
  };
}
