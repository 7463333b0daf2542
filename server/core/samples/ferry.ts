import { type Answer, json, type SampleApi, text } from "./answer";

const SAILING = {
  type: "object",
  required: ["id", "departs", "fare"],
  properties: { id: { type: "integer" }, departs: { type: "string", format: "date-time" }, fare: { type: "number" } },
};
const NAMED = { type: "object", required: ["name"], properties: { name: { type: "string" } } };
const ERROR = { type: "object", properties: { error: { type: "string" } } };

function read(operationId: string, summary: string, schema: object, example: unknown, parameters: object[] = []) {
  const content = (shape: object, sample: unknown) => ({ "application/json": { schema: shape, example: sample } });
  const responses = {
    "200": { description: "What was asked for.", content: content(schema, example) },
    default: { description: "What went wrong.", content: content(ERROR, { error: "No such port." }) },
  };
  return { get: { operationId, summary, parameters, responses } };
}

const optional = (name: string, description: string, schema: object) => ({ name, in: "query", description, schema });
const PAGING = [
  optional("limit", "How many items a page holds at most.", { type: "integer", default: 20 }),
  optional("page", "Which page to return, counting from 1.", { type: "integer" }),
];
const EXAMPLE = { id: 1, departs: "2027-05-01T07:30:00Z", fare: 12.5 };

const CONTRACT = {
  openapi: "3.0.3",
  info: {
    title: "Ferry",
    version: "2.3.0",
    description: "A sample API that comes with Assay. It contradicts this contract on purpose.",
  },
  paths: {
    "/sailings": read(
      "listSailings",
      "List today's sailings in order of departure",
      { type: "array", items: SAILING },
      [EXAMPLE],
      PAGING,
    ),
    "/sailings/next": read("getNextSailing", "Find the next boat to leave the harbour", SAILING, EXAMPLE),
    "/ports": read(
      "listPorts",
      "List the ports that the ferries call at",
      { type: "array", items: NAMED },
      [{ name: "Holm" }],
      PAGING,
    ),
    "/vessels": read(
      "listVessels",
      "List the boats that are in service",
      { type: "array", items: NAMED },
      [{ name: "Tern" }],
      PAGING,
    ),
    "/weather": read(
      "getWeather",
      "Read the wind speed over the crossing",
      { type: "object", properties: { knots: { type: "number" } } },
      { knots: 14 },
      [optional("port", "The port whose forecast is wanted; all of them if left out.", { type: "string" })],
    ),
  },
};

const ANSWERS: Record<string, Answer> = {
  "/": json({ name: "Ferry", contract: "/openapi.json" }),
  "/llms.txt": text(
    "text/markdown",
    "# Ferry\n\n> A sample API that comes with Assay.\n\n- [OpenAPI contract](/openapi.json)\n",
  ),
  "/openapi.json": json(CONTRACT),
  "/ports": json([{ name: "Holm" }, { name: "Skarvik" }]),
  // The contradictions: a fare as text, a missing field and a parameter that is not optional. There is no /vessels.
  "/sailings": json([{ ...EXAMPLE, fare: "12.50" }]),
  "/sailings/next": json({ id: 1, fare: 12.5 }),
  "/weather": json({ error: "The port parameter is required." }, 400),
};

/** The sample that contradicts its contract. */
export const ferry: SampleApi = ({ pathname }) =>
  ANSWERS[pathname] ?? text("text/html", "<!doctype html><h1>Not Found</h1>", 404);
