import { handleMcp } from "@/server/mcp/http";

export const POST = handleMcp;
export const GET = handleMcp;
export const DELETE = handleMcp;
