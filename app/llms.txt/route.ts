import { llmsTxt, surface } from "@/server/rest/surfaces";
import { MARKDOWN } from "@/server/runtime/http/problem";

export const GET = surface(MARKDOWN, llmsTxt);
