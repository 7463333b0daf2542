import { openApiDocument } from "@/server/rest/openapi";
import { surface } from "@/server/rest/surfaces";

export const GET = surface("application/json", openApiDocument);
