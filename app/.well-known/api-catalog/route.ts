import { apiCatalog, surface } from "@/server/rest/surfaces";

export const GET = surface("application/linkset+json", apiCatalog);
