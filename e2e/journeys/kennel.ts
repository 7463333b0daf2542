/** A small contract with room to improve: its lists have no limit, and it documents no errors. */
export function kennelContract({
  title = "Kennel",
  paths = ["/dogs"],
  summary = "Lists every dog that is boarding",
} = {}) {
  const dog = { type: "object", required: ["id"], properties: { id: { type: "integer" } } };
  const content = { "application/json": { schema: { type: "array", items: dog } } };
  const operation = (index: number) => ({
    operationId: `list${index}`,
    summary,
    tags: [index % 2 === 0 ? "even" : "odd"],
    responses: { 200: { description: "The dogs.", content } },
  });
  return {
    openapi: "3.1.0",
    info: { title, version: "1" },
    paths: Object.fromEntries(paths.map((path, index) => [path, { get: operation(index) }])),
  };
}
