import { clip } from "@/lib/clip";
import type { DocumentSource } from "../openapi/fetch";
import { loadContract } from "../openapi/load";
import type { Operation } from "../openapi/model";
import { stemOf, wordsOf } from "../openapi/words";
import { fitsAnAgent } from "./budget";

export interface Search {
  document: DocumentSource;
  query?: string;
  tag?: string;
  path?: string;
  /** Unless given, as many of the first ten as fit an agent. */
  limit?: number;
}

const OPERATIONS_NAMED = 10;
const PARAMETERS_NAMED = 8;
const TAGS_NAMED = 25;
const MAX_PROSE = 1000;
const FILLER = new Set(["a", "an", "the", "of", "for", "to", "in", "on", "by", "my", "all", "how", "i", "do"]);

const stemsOf = (text: string) => text.split(/\s+/).flatMap((word) => wordsOf(word).map(stemOf));

/** How well an operation answers a query: a word in its name counts for more than one in its prose. */
function relevance({ method, path, operationId, summary, description, tags }: Operation, wanted: string[]): number {
  const name = stemsOf([method, ...path.split("/"), operationId, summary, ...tags].join(" "));
  const prose = description?.slice(0, MAX_PROSE).toLowerCase() ?? "";
  const hits = wanted.map((stem): number => (name.includes(stem) ? 3 : prose.includes(stem) ? 1 : 0));
  // Between equals, the shorter name is the plainer operation.
  return hits.includes(0) ? 0 : hits.reduce((sum, hit) => sum + hit, 1 / (1 + name.length));
}

function lineOf({
  method,
  path,
  operationId,
  summary,
  description,
  tags,
  parameters,
  requestBody,
  list,
  deprecated,
}: Operation) {
  const named = parameters.toSorted((a, b) => Number(b.required) - Number(a.required)).slice(0, PARAMETERS_NAMED);
  const about = summary ?? description;
  return {
    method,
    path: clip(path),
    operationId: operationId && clip(operationId, 300),
    summary:
      about &&
      clip(
        about
          .replace(/<[^<>]*>/g, "")
          .replace(/\s+/g, " ")
          .trim(),
        100,
      ),
    tags: tags.slice(0, 3).map((tag) => clip(tag, 40)),
    parameters: named.map(({ name, required }) => clip(name, 40) + (required ? "" : "?")),
    hasBody: requestBody !== undefined,
    list: list !== undefined,
    deprecated: deprecated || undefined,
  };
}

export async function search({ document, query = "", tag, path, limit }: Search, allow: string[]) {
  const { operations, title } = await loadContract(document, { allow });
  const wanted = stemsOf(
    query
      .split(/\s+/)
      .filter((word) => !FILLER.has(word.toLowerCase()))
      .join(" "),
  );
  const matches = operations
    .filter(
      (operation) =>
        (!tag || operation.tags.some((name) => name.toLowerCase() === tag.toLowerCase())) &&
        (!path || operation.path.toLowerCase().includes(path.toLowerCase())),
    )
    .map((operation) => ({ operation, relevance: wanted.length > 0 ? relevance(operation, wanted) : 1 }))
    .filter((match) => match.relevance > 0)
    .sort((a, b) => b.relevance - a.relevance);
  // With nothing to go on, the tags are the way in.
  const tags =
    matches.length === 0 || matches.length === operations.length
      ? [...new Set(operations.flatMap((it) => it.tags))].sort()
      : undefined;
  const answer = {
    title: title && clip(title, 100),
    total: matches.length,
    operations: matches.slice(0, limit ?? OPERATIONS_NAMED).map(({ operation }) => lineOf(operation)),
    tags: tags?.slice(0, TAGS_NAMED).map((name) => clip(name, 40)),
  };
  while (limit === undefined && answer.operations.length > 1 && !fitsAnAgent(answer)) answer.operations.pop();
  return answer;
}
